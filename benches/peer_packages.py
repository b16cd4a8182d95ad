"""The virtual environment that holds the benchmark's Python packages."""

import re
import subprocess
import sys
from pathlib import Path


def install(*packages: str) -> dict[str, str]:
    """Installs the packages into `venv`, and gives the version of each package that it holds."""
    if not Path("venv").exists():
        subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    pip = ["venv/bin/pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", *packages], check=True)
    return dict(re.findall(r"(\S+)==(\S+)", subprocess.check_output([*pip, "freeze"], text=True)))
