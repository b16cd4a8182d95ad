"""The one class: it shapes arguments and results, and the Rust library does the work."""

import operator
import os
import pathlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._candidates import as_candidates, refuse_blank_cells
from ._cells import Cells
from ._keys import PuzzleKeys
from ._masks import Masks, as_masks, has_text, plain, refuse
from ._native import VERDICTS, Core
from ._results import (
    Graph,
    HeuristicReport,
    Move,
    Path,
    Sample,
    Score,
    heuristic_report,
)

Board = str | int | np.integer[Any]
Boards = ArrayLike | Sequence[Board]
File = str | os.PathLike[str]

MAX_SAMPLE = 100_000_000


class Oracle:
    """Exact answers for one puzzle: from its table if there is one, and otherwise computed.

    `puzzle` is a built-in name, a puzzle file or a dict with its keys, by default "swap". `problem`
    brings a problem's puzzle, pieces and allowed distances. `size` is "4x5" or (4, 5). With
    `pairs`, each case brings its target. `goal` is the board, or a list of the boards, at which a
    case counts as solved. `pieces` is the piece count of a table or a sample, and `table` a table's
    file. `budget` multiplies what the search of one case may spend. `notation` names the moves of a
    sliding puzzle: "blank" or "tile" for the letters UDLR, or "number".

    A board is text or an integer mask. A puzzle with goals takes no targets. Bad input raises
    `ValueError`, and a damaged table `TableError`.
    """

    name: str
    shape: tuple[int, int]
    """The rows and columns of a board."""
    symbols: str
    """A cell is an index into these, plus its twist times their number."""
    twists: int
    """The number of ways in which a piece can lie."""
    goals: tuple[int, ...]
    moves: tuple[Move, ...]
    """Every move, in order: `(r1, c1, r2, c2)` or `(r, c)`, counted from 1, or its name."""

    def __init__(
        self,
        puzzle: File | Mapping[str, Any] | None = None,
        size: str | tuple[int, int] | None = None,
        *,
        problem: File | None = None,
        pairs: bool = False,
        goal: Board | Sequence[Board] | None = None,
        pieces: int | Literal["any"] | None = None,
        table: File | None = None,
        budget: float = 1,
        notation: Literal["blank", "tile", "number"] | None = None,
    ) -> None:
        size = _size(size)
        count = -1 if pieces == "any" else None if pieces is None else _number(pieces, "pieces", 64)
        goals = []
        if goal is not None:
            if pairs:
                raise ValueError("with pairs=True each case brings its target; leave out goal")
            goals = Oracle(puzzle, size, problem=problem, table=table)._goal_texts(goal)
        source = PuzzleKeys(puzzle) if isinstance(puzzle, Mapping) else puzzle
        state = Core.describe(source, problem, size, pairs, goals, count, table)
        self.__setstate__((state, budget, notation))

    def __getstate__(self) -> Any:
        return self._state

    def __setstate__(self, state: Any) -> None:
        self._state, self._core = state, Core(*state)
        self.name, self.shape, self.symbols, self.twists, bits, goals = self._core.puzzle()
        self._cells = Cells(self.shape, len(self.symbols), self.twists, bits)
        self.goals, self.moves = tuple(goals), tuple(self._core.moves())

    def __repr__(self) -> str:
        return f"<fewest.Oracle of {self.name} {self.shape[0]}x{self.shape[1]}>"

    def build(self, *, patterns: bool | str = False) -> pathlib.Path:
        """Writes the table into the table folder, uses it from now on, and returns its file.

        With `patterns`, it writes the pattern tables of a sliding puzzle. A text names their
        groups of tiles, as in "1,2,3,4/5,6,7,8".
        """
        groups = patterns if isinstance(patterns, str) else None
        return self._core.build(groups is not None or bool(patterns), groups)

    def distance(self, start: Board, target: Board | None = None) -> int | None:
        """The fewest moves, or `None` if the case is impossible."""
        moves = int(self.distances(*self._case(start, target)))
        return None if moves < 0 else moves

    def path(self, start: Board, target: Board | None = None) -> Path | None:
        """A shortest path, each step the first of `moves` that gets closer; or `None`."""
        case = self._case(start, target)
        return self._path(*case, self._core.path(*case))

    def paths(self, starts: Boards, targets: Boards | None = None) -> list[Path | None]:
        """The `path` of each case, in one list. The arrays are broadcast."""
        _, own, theirs = self._cases(starts, targets)
        ends = [None] * len(own) if theirs is None else theirs.tolist()
        return list(map(self._path, own.tolist(), ends, self._core.paths(own, theirs)))

    def score(self, starts: Boards, candidates: Any, targets: Boards | None = None) -> Score:
        """Replays a candidate for each case, and gives the columns of `fewest score`.

        A candidate is text, a list of items of `moves` or of their indices, or `None` for the claim
        that the case is impossible. An array of integers has the indices of one in each row, with
        -1 after the last. One start or one target may serve every candidate.
        """
        self._check_targets(targets)
        is_column = hasattr(candidates, "to_list")
        candidates = as_candidates(plain(candidates))
        count = len(candidates)
        is_unreadable = np.zeros(count, np.bool_)

        def column(boards: Boards, name: str) -> Masks:
            unreadable: list[int] = []
            masks = self._masks(boards, name, unreadable)
            if masks.shape not in ((), (1,), (count,)):
                raise ValueError(f"{name} has the shape {masks.shape}, for {count} candidates")
            is_unreadable[slice(None) if unreadable and masks.size == 1 else unreadable] = True
            return np.broadcast_to(masks, count)

        cases = column(starts, "starts"), None if targets is None else column(targets, "targets")
        out = np.empty((count, len(Score.COLUMNS)), np.int32)
        self._core.score(cases, is_unreadable, candidates, out.reshape(-1))
        verdicts, *numbers = np.ascontiguousarray(out.T)
        score = Score(
            zip(Score.COLUMNS, [np.array(VERDICTS).take(verdicts), *numbers], strict=True)
        )
        refuse_blank_cells(candidates, is_column, score)
        return score

    def step(self, boards: Boards, moves: ArrayLike) -> Masks:
        """Each board after the move of that index in `moves`. An illegal move changes nothing."""
        masks, indices = self._masks(boards, "boards"), np.asarray(plain(moves))
        if indices.size and indices.dtype.kind not in "iu":
            raise ValueError("give each move as its index in `moves`")
        most = len(self.moves) - 1
        refuse((indices < 0) | (indices > most), f"the index of a move is from 0 to {most}")
        masks, indices = np.broadcast_arrays(masks, indices.astype(np.uint16))
        out = np.empty(masks.shape, np.uint64)
        self._core.step(masks.ravel(), indices.ravel(), out.reshape(-1))
        return out

    def legal_moves(self, boards: Boards) -> NDArray[np.bool_]:
        """For each board, along a last axis, whether each of `moves` may be made."""
        masks = self._masks(boards, "boards")
        out = np.zeros((*masks.shape, len(self.moves)), np.bool_)
        self._core.legal_moves(masks.reshape(-1), out.reshape(-1))
        return out

    @overload
    def count_paths(self, start: Board, target: Board | None = None) -> int: ...
    @overload
    def count_paths(self, start: Boards, target: Boards | None = None) -> Any: ...
    def count_paths(self, start: Boards, target: Boards | None = None) -> Any:
        """The number of shortest move sequences: 1 if solved, 0 if impossible.

        Arrays are broadcast, and cases with one target share their work. The result is then an
        array of Python integers, with dtype `object`, because a count can exceed 64 bits.
        """
        if isinstance(start, str | int | np.integer) and isinstance(
            target, str | int | np.integer | None
        ):
            start, target = self._case(start, target)
        shape, flat_starts, flat_targets = self._cases(start, target)
        counts = self._core.path_counts(flat_starts, flat_targets, bool(shape))
        return np.array(counts, object).reshape(shape) if shape else counts[0]

    def distances(self, starts: Boards, targets: Boards | None = None) -> NDArray[np.int32]:
        """The distance of each case, or -1 if it is impossible. The arrays are broadcast."""
        shape, flat_starts, flat_targets = self._cases(starts, targets)
        out = np.empty(shape, np.int32)
        self._core.distances(flat_starts, flat_targets, out.reshape(-1))
        return out

    def pattern_estimates(self, starts: Boards, targets: Boards | None = None) -> NDArray[np.int32]:
        """The lower bound that pattern tables give for each case, or -1 if it is impossible."""
        shape, flat_starts, flat_targets = self._cases(starts, targets)
        out = np.empty(shape, np.int32)
        self._core.pattern_estimates(flat_starts, flat_targets, out.reshape(-1))
        return out

    def best_moves(self, starts: Boards, targets: Boards | None = None) -> NDArray[np.bool_]:
        """For each case, along a last axis, whether each of `moves` gets closer."""
        shape, flat_starts, flat_targets = self._cases(starts, targets)
        out = np.zeros((*shape, len(self.moves)), np.bool_)
        self._core.best_moves(flat_starts, flat_targets, out.reshape(-1))
        return out

    def sample(
        self,
        n: int,
        distance: int | None = None,
        seed: int = 0,
        uniform: bool = False,
        solvable: bool = False,
    ) -> Sample:
        """`n` seeded cases in a mixed order: at one distance (-1: impossible), or spread over all.

        They are distinct as far as there are enough, and then repeat. A spread takes every case
        of the rare distances whatever the seed, so split one sample to get disjoint sets. With
        `uniform`, every case is as likely as any other. With `solvable`, none is impossible.
        """
        if solvable and distance == -1:
            raise ValueError("distance=-1 asks for impossible cases; leave out solvable=True")
        if distance is not None and distance != -1:
            distance = _number(distance, "distance", 2**32 - 1)
        count, seed = _number(n, "n", MAX_SAMPLE), _number(seed, "seed", 2**64 - 1)
        (starts, targets), distances = self._core.sample(
            count, distance, seed, bool(uniform), bool(solvable)
        )
        return Sample(starts, None if self.goals else targets, distances)

    def boards(self) -> Masks:
        """Every board of the table, ascending, which is the order of the matrix."""
        return self._core.boards()

    def matrix(self) -> NDArray[np.uint8]:
        """The distances between `boards()`, read-only, with 255 for impossible.

        A full table is not copied. A swap puzzle with goals has one row, to the nearest. A flip
        puzzle has one too, indexed by `start ^ target`.
        """
        entries, rows = self._core.matrix()
        entries.flags.writeable = False
        return entries if rows * rows != entries.size else entries.reshape(rows, rows)

    def histogram(self) -> NDArray[np.int64]:
        """The number of solvable cases at each distance from 0, as `fewest info` counts them."""
        return np.array(self._core.histogram(), np.int64)

    def graph(self) -> Graph:
        """The state graph over `boards()`, with each edge's move."""
        return Graph(*np.ascontiguousarray(self._core.graph().reshape(-1, 3).T))

    def check_heuristic(self, h: Callable[..., ArrayLike], seed: int = 0) -> HeuristicReport:
        """Tries `h(starts, targets)`, or with goals `h(starts)`, on chunks of every case.

        Where there are too many it takes a seeded sample, and the report says so.
        """

        def values(starts: Masks, targets: Masks | None) -> NDArray[np.float64]:
            found = np.asarray(h(starts) if targets is None else h(starts, targets))
            if found.shape != starts.shape or found.dtype.kind not in "biuf":
                raise ValueError(
                    f"the heuristic gave {found.dtype} of shape {found.shape}; "
                    f"give a number for each case, in shape {starts.shape}"
                )
            return np.ascontiguousarray(found, np.float64)

        found = self._core.check_heuristic(values, _number(seed, "seed", 2**64 - 1))
        return heuristic_report(found, self.text)

    def mask(self, board: Board) -> int:
        """The board as an integer: its cells in reading order, the first in the highest bits."""
        masks = self._masks(board, "board")
        if masks.ndim:
            raise ValueError("this takes one board; the methods for many have plural names")
        return int(masks)

    def text(self, board: Board) -> str:
        """The board as its symbols, on one line."""
        return str(self.texts(self.mask(board)))

    def masks(self, boards: Boards) -> Masks:
        """The `mask` of each board."""
        return self._masks(boards, "boards").copy()

    def texts(self, boards: Boards) -> NDArray[np.str_]:
        """The `text` of each board."""
        masks = self._masks(boards, "boards")
        return np.array(self._core.texts(masks.reshape(-1)), np.str_).reshape(masks.shape)

    def to_cells(self, boards: Boards) -> NDArray[np.uint8]:
        """Each board as two more axes, of rows and columns, that hold indices into `symbols`."""
        return self._cells.of(self._masks(boards, "boards"))

    def from_cells(self, cells: ArrayLike) -> Masks:
        """The reverse of `to_cells`. One last axis of all the cells will also do."""
        return self._cells.masks(np.asarray(plain(cells)))

    def from_scrambles(self, texts: str | Sequence[str] | ArrayLike) -> Masks:
        """The board that each text of named moves makes of the puzzle's one goal."""
        items = np.asarray(plain(texts), dtype=object)
        flat = items.ravel().tolist()
        refuse(np.array([not isinstance(item, str) for item in flat], bool), "a scramble is text")
        return self._core.scrambles(flat).reshape(items.shape)

    def _path(self, start: int, target: int | None, indices: list[int] | None) -> Path | None:
        if indices is None:
            return None
        picture = partial(self._core.picture, start, target, indices)
        return Path(map(self.moves.__getitem__, indices), picture)

    def _masks(self, boards: Boards, name: str, unreadable: list[int] | None = None) -> Masks:
        masks = as_masks(boards, name, self._core, unreadable)
        if hasattr(boards, "to_list") and not unreadable and self._are_digits(masks):
            raise ValueError(
                f"{name} has boards that were read as numbers; read the column as text"
            )
        read = np.delete(masks, unreadable) if unreadable else masks.reshape(-1)
        if (index := self._core.first_with_repeated_tile(read)) is not None:
            index = int(np.delete(np.arange(masks.size), unreadable or [])[index])
            raise ValueError(
                f"{name}, index {index}: the mask {int(masks.flat[index]):#x} repeats a tile; "
                "an integer is a whole board, and `from_cells` makes one from its cells"
            )
        if self._cells.could_be(masks) and not has_text(boards):
            raise ValueError(
                f"{name} has the shape of a board and only symbol indices, so it may hold cells; "
                "`from_cells` makes boards from cells, and boards given as text are never in doubt"
            )
        return masks

    def _are_digits(self, masks: Masks) -> bool:
        """Whether the first mask is no board, although its decimal digits are one."""
        if not masks.size:
            return False
        first = masks.ravel()[:1]
        if self._core.masks([str(first[0]).zfill(self._cells.count)])[1]:
            return False
        try:
            self._core.texts(first)
        except ValueError:
            return True
        return self._core.first_with_repeated_tile(first) is not None

    def _goal_texts(self, goal: Boards) -> list[str]:
        masks = self._masks(goal, "goal")
        # Goals have no shape of their own, so the cells of several may come in one flat list.
        cells = self._cells.count
        are_cells = masks.size % cells == 0 and self._cells.could_be(masks.reshape(-1, cells))
        if masks.size == 0 or (are_cells and not has_text(goal)):
            raise ValueError("goal takes whole boards, and `from_cells` makes one from its cells")
        return [self.text(mask) for mask in masks.flat]

    def _case(self, start: Board, target: Board | None) -> tuple[int, int | None]:
        self._check_targets(target)
        return self.mask(start), None if target is None else self.mask(target)

    def _cases(
        self, starts: Boards, targets: Boards | None
    ) -> tuple[tuple[int, ...], Masks, Masks | None]:
        self._check_targets(targets)
        own = self._masks(starts, "starts")
        if targets is None:
            return own.shape, own.reshape(-1), None
        theirs = self._masks(targets, "targets")
        shape = np.broadcast_shapes(own.shape, theirs.shape)
        own, theirs = (np.broadcast_to(masks, shape).reshape(-1) for masks in (own, theirs))
        return shape, own, theirs

    def _check_targets(self, targets: object) -> None:
        if self.goals and targets is not None:
            raise ValueError("this puzzle has goals and takes no target; or pass pairs=True")
        if not self.goals and targets is None:
            raise ValueError("this puzzle has no goal of its own; give a target, or pass goal=")


def _size(size: Any) -> str | None:
    if size is None or isinstance(size, str):
        return size
    if np.shape(size) != (2,):
        raise ValueError(f'size is as in "4x5" or (4, 5), and this is {size!r}')
    return "x".join(str(_number(side, "a side", 64)) for side in size)


def _number(value: Any, name: str, most: int) -> int:
    if not isinstance(value, int | np.integer) or not 0 <= value <= most:
        raise ValueError(f"{name} is a whole number from 0 to {most}, and this is {value!r}")
    return operator.index(value)
