"""What an oracle returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Move = Any
"""A tuple of coordinates, or under a permute rule a name. Only the puzzle tells which."""


class Path(list[Move]):
    """The moves of a solution. A notebook shows it as a picture."""

    def __init__(self, moves: Iterable[Move], picture: Callable[[], str]) -> None:
        super().__init__(moves)
        self._picture = picture

    def svg(self) -> str:
        """The boards of the solution as it was found, as an SVG strip."""
        return self._picture()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Sample(NamedTuple):
    """Cases with their distances, -1 for impossible. A puzzle with goals has no targets."""

    starts: NDArray[np.uint64]
    targets: NDArray[np.uint64] | None
    distances: NDArray[np.int32]

    def columns(self) -> dict[str, NDArray[Any]]:
        """The arrays under their names, without `targets` if there are none."""
        return {name: array for name, array in self._asdict().items() if array is not None}

    def to_pandas(self) -> Any:
        return import_module("pandas").DataFrame(self.columns())

    def to_polars(self) -> Any:
        return import_module("polars").DataFrame(self.columns())


class Score(dict[str, NDArray[Any]]):
    """The columns of `fewest score`, by key or as attributes. An empty number is -1."""

    COLUMNS = ("verdict", "length", "fewest", "first_mistake", "left")

    verdict: NDArray[np.str_]
    length: NDArray[np.int32]
    fewest: NDArray[np.int32]
    first_mistake: NDArray[np.int32]
    left: NDArray[np.int32]

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def to_pandas(self) -> Any:
        return import_module("pandas").DataFrame(self)

    def to_polars(self) -> Any:
        return import_module("polars").DataFrame(self)


class Graph(NamedTuple):
    """A directed edge for each board and each move that changes it.

    `sources` and `targets` are indices into `Oracle.boards()`, and `moves` into `Oracle.moves`.
    """

    sources: NDArray[np.int64]
    targets: NDArray[np.int64]
    moves: NDArray[np.int64]


@dataclass(frozen=True)
class Counterexample:
    """A case whose value is above its distance, or falls by more than one on the way to `after`."""

    start: str
    target: str | None
    distance: int
    value: float
    after: str | None = None
    value_after: float | None = None


class ErrorAtDistance(NamedTuple):
    """How far a heuristic is off at one distance. An error is the value minus the distance."""

    distance: int
    cases: int
    overestimates: int
    mean: float
    least: float
    greatest: float


@dataclass(frozen=True)
class HeuristicReport:
    """What `Oracle.check_heuristic` found. Unless it is `exhaustive`, a fault may be missed."""

    admissible: bool
    consistent: bool
    counterexample: Counterexample | None
    """The easiest overestimate, or without one the easiest inconsistency."""
    closeness: float
    """The mean value as a share of the mean distance, over the solvable cases."""
    cases: int
    exhaustive: bool
    overestimates: int = 0
    """The number of cases whose value is above their distance."""
    inconsistencies: int = 0
    """The number of moves that lower a value by more than one."""
    errors: tuple[ErrorAtDistance, ...] = field(default=(), repr=False)
    """The error at each distance that was met, in ascending order."""

    def __str__(self) -> str:
        verdict = "admissible but not consistent" if self.admissible else "not admissible"
        verdict = "admissible and consistent" if self.consistent else verdict
        scope = f"all {self.cases:,}" if self.exhaustive else f"a sample of {self.cases:,}"
        scope += " cases"
        if self.errors and not self.exhaustive:
            scope += f" at distances {self.errors[0].distance} to {self.errors[-1].distance}"
        summary = f"{verdict} on {scope}; its mean is {self.closeness:.1%} of the truth"
        return f"{summary}; {self.counterexample}" if self.counterexample else summary


def heuristic_report(fields: tuple[Any, ...], text: Callable[[int], str]) -> HeuristicReport:
    """The report of the fields that the native check returns. `text` writes a board."""
    cases, exhaustive, value, distance, above, jump, tally = fields
    example = None
    if found := above or jump:
        start, target, moves, own, after = found
        example = Counterexample(
            text(start),
            None if target is None else text(target),
            moves,
            own,
            text(after[0]) if after else None,
            after[1] if after else None,
        )
    closeness = value / distance if distance else 1.0
    overestimates, inconsistencies, errors = tally
    return HeuristicReport(
        not above,
        not found,
        example,
        closeness,
        cases,
        exhaustive,
        overestimates,
        inconsistencies,
        tuple(map(ErrorAtDistance._make, errors)),
    )
