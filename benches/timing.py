"""Whole processes, timed side by side."""

import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Timer = Callable[[], float]


@dataclass(frozen=True)
class Job:
    """A command whose words hold no spaces. Calling it gives the seconds of one run."""

    command: str
    stdin: str = os.devnull
    prepare: Callable[[], object] = lambda: None

    def start(self) -> "subprocess.Popen[bytes]":
        with open(self.stdin, "rb") as stdin:
            return subprocess.Popen(self.command.split(), stdin=stdin, stdout=subprocess.DEVNULL)

    def finish(self, process: "subprocess.Popen[bytes]") -> None:
        if process.wait() != 0:
            raise subprocess.CalledProcessError(process.returncode, self.command)

    def __call__(self) -> float:
        self.prepare()
        started = time.perf_counter()
        self.finish(self.start())
        return time.perf_counter() - started

    def peak_mebibytes(self) -> float:
        """The most memory beside file mappings, sampled throughout a run of its own."""
        self.prepare()
        process, peak = self.start(), 0
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = max([peak, *map(int, re.findall(r"RssAnon:\s+(\d+)", status))])
        self.finish(process)
        return peak / 1024


def medians(rounds: int, timers: Sequence[Timer], warm_up: bool = True) -> list[float]:
    """Each timer's median, with the timers taking turns so that noise meets them alike."""
    if warm_up:
        for timer in timers:
            timer()
    runs = [[timer() for timer in timers] for _ in range(rounds)]
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def duration(seconds: float) -> str:
    for unit, name in ((1.0, "s"), (1e-3, "ms")):
        if seconds >= unit:
            return f"{seconds / unit:.3g} {name}"
    return f"{seconds * 1e6:.3g} µs"


def evict(file: str) -> None:
    """Drops the file from the page cache."""
    with open(file, "rb") as opened:
        os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
