"""The table of 11 pancakes, beside a plain search in C++ and beside CayleyPy."""

import json
import subprocess
from functools import partial
from pathlib import Path

from peer_packages import install
from report import row
from timing import Job, medians

STACKS = 39_916_800
# This is the quicker of CayleyPy's two searches on a processor. It counts the stacks at each
# distance, and stores no distances.
CAYLEY_SCRIPT = """
from cayleypy import CayleyGraph, PermutationGroups
from cayleypy.algo import bfs_bitmask

sizes = bfs_bitmask(CayleyGraph(PermutationGroups.pancake(11), device="cpu"))
open("cayley.json", "w").write(str([int(size) for size in sizes]))
"""


def pancakes() -> None:
    source = Path(__file__).with_name("pancakes_bfs.cpp")
    subprocess.run(["g++", "-O2", "-march=native", "-o", "pancakes_bfs", source], check=True)
    assert subprocess.check_output("./pancakes_bfs") == b"13\n"
    remove = partial(Path("written").unlink, missing_ok=True)
    build = Job("fewest build --puzzle pancake --size 1x11 --out written", prepare=remove)
    ours, plain = medians(3, [build, Job("./pancakes_bfs")], warm_up=False)
    row("`build`, 11 pancakes", ours, "C++ queue BFS", plain)

    version = install("cayleypy")["cayleypy"]
    Path("cayley.py").write_text(CAYLEY_SCRIPT)
    ours, peer = medians(3, [build, Job("venv/bin/python cayley.py")], warm_up=False)
    pairs = json.loads(subprocess.check_output(["fewest", "info", "written", "--json"]))
    layers = [count // STACKS for count in pairs["histogram"]]
    assert json.loads(Path("cayley.json").read_text()) == layers
    row(f"CayleyPy {version} `bfs_bitmask`, 11 pancakes", peer, "`build`", ours)
