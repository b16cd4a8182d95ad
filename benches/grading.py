"""`fewest grade` on a class: beside the script that it replaces, unconfined, and as a zip."""

import io
import os
import random
import shutil
import subprocess
import time
from pathlib import Path
from zipfile import ZipFile

from report import figures, row
from timing import Job, medians

SOLVER = Path(__file__).resolve().parent / "plain_bfs.cpp"
# The script judges nothing, and a shell for each solver redirects its inputs.
SCRIPT = """set -e
ls class/*.cpp | xargs -P {jobs} -I @ c++ -O2 -DONLINE_JUDGE -std=gnu++17 @ -o @.exe
ls class/*.exe | xargs -P {jobs} -I @ sh -ec 'for input in set/*.in; do @ < $input; done'
"""


def remove_programs() -> None:
    for program in Path("class").glob("*.exe"):
        program.unlink()


def grade(solvers: int = 30, cases: int = 200, rounds: int = 3) -> None:
    for folder in ("class", "set"):
        shutil.rmtree(folder, ignore_errors=True)
    Path("class").mkdir()
    for number in range(solvers):
        shutil.copy(SOLVER, f"class/{number}.cpp")
    make = f"fewest cases --count {cases} --out set"
    subprocess.run(make.split(), stdout=subprocess.DEVNULL, check=True)
    Path("script").write_text(SCRIPT.format(jobs=len(os.sched_getaffinity(0))))
    command = f"fewest grade --answer moves --cases {cases} class"
    jobs = [Job(command, prepare=remove_programs), Job(f"{command} --no-sandbox"), Job("sh script")]
    ours, unconfined, floor = medians(rounds, jobs, warm_up=False)
    row(f"`grade`, {solvers} C++ solvers on {cases} cases", ours, "`c++` and `xargs -P`", floor)
    row("the same with `--no-sandbox`", unconfined, "`c++` and `xargs -P`", floor)


def write_class(students: int) -> None:
    """A zip with a zip for each student, which holds a solver and 1 MiB of other work."""
    own = io.BytesIO()
    with ZipFile(own, "w") as files:
        files.write(SOLVER, "main.cpp")
        files.writestr("report.pdf", random.Random(1).randbytes(1 << 20))
    with ZipFile("class.zip", "w") as whole:
        for number in range(students):
            whole.writestr(f"{number}.zip", own.getvalue())


def peak_disk_mebibytes(job: Job, folder: str) -> float:
    process, peak = job.start(), 0
    while not job.has_ended(process, wait=False):
        # `du` complains of the files that vanish while it counts.
        counted = subprocess.run(["du", "-sk", folder], capture_output=True, check=False)
        peak = max(peak, int(counted.stdout.split()[0]))
        time.sleep(0.01)
    return peak / 1024


def classes() -> None:
    Path("unpacked").mkdir(exist_ok=True)
    options = "--answer moves --cases 20"
    job = Job(f"env TMPDIR={Path('unpacked').resolve()} fewest grade {options} class.zip")
    for students in (30, 300):
        write_class(students)
        memory, disk = job.peak_mebibytes(), peak_disk_mebibytes(job, "unpacked")
        figure = f"`grade`, a zip of {students} students: memory, and temporary files"
        figures.append((figure, f"{memory:.1f} MiB, {disk:.1f} MiB"))
