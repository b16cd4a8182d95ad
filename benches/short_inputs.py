"""Inputs that are too short to repay any set-up, against the last release."""

import subprocess
from pathlib import Path

from queries import BULK, laid_out, written
from report import row
from timing import Job, medians

RELEASE = "0720716"


def built_release() -> str:
    """Builds the release's `fewest-query` from git's history, and returns its path."""
    Path("release").mkdir(exist_ok=True)
    source = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[1])
    subprocess.run(["tar", "-x", "-C", "release"], input=source, check=True)
    build = "cargo build --release --locked --quiet --bin fewest-query --target-dir target"
    subprocess.run(build.split(), cwd="release", check=True)
    return "release/target/release/fewest-query"


def short() -> None:
    programs, parts = ("fewest-query", built_release()), laid_out(BULK)
    lines = b"".join(next(parts) for _ in range(31)).splitlines(keepends=True)
    for count, rounds in ((1, 501), (20_000, 101), (300_000, 41)):
        commands = [f"{program} --answer moves cases" for program in programs]
        with written("cases", lines[:count]):
            assert len({subprocess.check_output(command.split()) for command in commands}) == 1
            ours, theirs = medians(rounds, [Job(command) for command in commands])
        name = "one path" if count == 1 else f"{count:,} paths"
        row(name, ours, f"release {RELEASE}", theirs)
