"""Ten million queries in each layout and answer form. Each is drawn afresh: no stretch repeats."""

import os
import random
import subprocess
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count, islice
from pathlib import Path

from report import figures, row
from timing import Job, medians

PARTS, PART_CASES = 1000, 10_000

# In a template, each # is a cell.
LINE, ROWS, SPACED = "#" * 16, "####\n" * 4, "# # # #\n" * 4
BULK = f"{LINE} {LINE}\n"


@cache
def cells(puzzle: str) -> list[bytes]:
    """The cells of all cases with nothing between them, in parts."""
    boards = [f"{mask:016b}".encode() for mask in range(1 << 16)]
    if puzzle == "swap":
        boards, per_case = [board for board in boards if board.count(b"1") == 8], 2
    else:
        boards, per_case = [board.translate(bytes.maketrans(b"01", b"wb")) for board in boards], 1
    dice = random.Random(1)
    return [b"".join(dice.choices(boards, k=PART_CASES * per_case)) for _ in range(PARTS)]


def laid_out(template: str, header: str = "", puzzle: str = "swap") -> Iterator[bytes]:
    yield header.encode()
    places = [place for place, character in enumerate(template) if character == "#"]
    text = bytearray(template.encode() * PART_CASES)
    for part in cells(puzzle):
        for cell, place in enumerate(places):
            text[place :: len(template)] = part[cell :: len(places)]
        yield bytes(text)


def with_ids() -> Iterator[bytes]:
    yield b"id,start,target\n"
    dice = random.Random(2)
    ids = [b"%d," % dice.randrange(10 ** dice.randint(1, 9)) for _ in range(PART_CASES)]
    for part in laid_out(f"{LINE},{LINE}\n"):
        lines = part.splitlines(keepends=True)
        yield b"".join(map(bytes.__add__, dice.choices(ids, k=len(lines)), lines))


def as_json_lines() -> Iterator[bytes]:
    ids = count(1)
    for part in laid_out(f'"start": "{LINE}", "target": "{LINE}"}}\n'):
        lines = part.splitlines(keepends=True)
        yield b"".join(b'{"id": %d, %s' % (next(ids), line) for line in lines)


def as_utf16() -> Iterator[bytes]:
    return (part.decode().encode("utf-16-le") for part in laid_out(BULK, "\ufeff"))


@contextmanager
def written(file: str, parts: Iterable[bytes]) -> Iterator[None]:
    try:
        with open(file, "wb") as out:
            out.writelines(parts)
            out.flush()
            os.fsync(out.fileno())
        yield
    finally:
        Path(file).unlink()


def bulk() -> None:
    """Against `wc -l` on the same file."""
    checksums: dict[str, int] = {}

    def measure(name: str, command: str, rounds: int) -> None:
        ours, floor = medians(rounds, [Job(command), Job("wc -l cases")])
        row(f"10 million queries, {name}", ours, "`wc -l`", floor)

    with written("cases", laid_out(BULK)):
        for form in ("moves", "packed", "json"):
            measure(f"`--answer {form}`", f"fewest-query --answer {form} cases", 9)
        memory = f"{Job('fewest-query --answer moves cases').peak_mebibytes():.0f} MiB"
        figures.append(("10 million queries with their paths: memory beside the mapping", memory))
    quoted = laid_out(f'"{LINE}","{LINE}"\n', '"start","target"\n')
    for name, options, parts in (
        ("bulk form", "swap", laid_out(BULK)),
        ("rows with a blank line", "swap", laid_out(f"{ROWS}\n{ROWS}")),
        ("rows without one", "swap", laid_out(ROWS * 2)),
        ("spaced cells", "swap", laid_out(f"{SPACED}\n{SPACED}")),
        ("quoted CSV under a header", "swap", quoted),
        ("`a, b`", "swap", laid_out(f"{LINE}, {LINE}\n")),
        ("CRLF", "swap", laid_out(f"{LINE} {LINE}\r\n")),
        ("flip boards, a line each", "flip", laid_out(f"{LINE}\n", puzzle="flip")),
        ("flip boards as rows", "flip", laid_out(ROWS, puzzle="flip")),
        ("a table with ids of random width", "swap", with_ids()),
        ("that table with `--columns 2,3`", "swap --columns 2,3 --header", with_ids()),
        ("UTF-16", "swap", as_utf16()),
        ("JSON Lines of `id`, `start` and `target`", "swap", as_json_lines()),
    ):
        command, puzzle = f"fewest-query --puzzle {options} cases", options.split()[0]
        with written("cases", parts):
            checksum = zlib.crc32(subprocess.check_output(command.split()))
            if checksums.setdefault(puzzle, checksum) != checksum:
                sys.exit(f"{name}: the same cases got other answers")
            measure(name, command, 9)
    # Each part has twice as many boards as cases, and the first part is the header.
    with written("cases", islice(laid_out(f"{LINE}\n{LINE}\n"), 1 + PARTS // 2)):
        measure("one board a line with `--goal`", f"fewest-query --goal {'10' * 8} cases", 9)
    comments = (b"# %31d\n" % number for number in range(180_000))
    cases = list(islice(laid_out(BULK), 19))
    with written("cases", cases), written("commented", [*comments, cases[1][:34]]):
        ours, usual = medians(31, [Job("fewest-query commented"), Job("fewest-query cases")])
        row("6 MB of comments above one case", ours, "6 MB of cases", usual)


def scaling() -> None:
    """Against the bulk form with the full table."""
    full, tenfold = Job("fewest-query cases"), Job("fewest-query tenfold")
    parts = list(laid_out(BULK))
    with written("cases", parts), written("tenfold", parts * 10):
        usual, compact = medians(21, [full, Job("fewest-query --table compact cases")])
        row("10 million queries, compact table", compact, "full table", usual)
        usual, direct, large = medians(5, [full, Job("fewest-query --direct cases"), tenfold])
        row("10 million queries, no table", direct, "full table", usual)
        row("100 million queries", large, "10 million", usual)
        for millions, job in ((10, full), (100, tenfold)):
            memory = f"{job.peak_mebibytes():.1f} MiB"
            figures.append((f"{millions} million queries: memory beside the mapping", memory))
