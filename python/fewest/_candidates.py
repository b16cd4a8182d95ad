"""The candidates of `Oracle.score`, as users give them."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._masks import is_missing
from ._results import Score


def as_candidates(given: Any) -> tuple[Any, ...] | NDArray[np.int64]:
    if isinstance(given, str | bytes | Mapping | Set) or not isinstance(given, Iterable):
        raise ValueError("candidates is a list, with one candidate for each case")
    if not hasattr(given, "shape"):
        return tuple(given)
    array = np.asarray(given)
    if array.ndim == 2 and array.dtype.kind in "iu":
        return array.astype(np.int64, copy=False)
    if array.size and array.dtype.kind in "biuf":
        raise ValueError("an array of moves has integers, and a row of indices for each case")
    return tuple(array.tolist())


def refuse_blank_cells(candidates: Any, is_column: bool, score: Score) -> None:
    """A data frame has the same missing value for an empty cell and for null.

    The two get different verdicts only where the case is solved already or is impossible.
    """
    for index in np.flatnonzero((score.length == 0) & (score.fewest <= 0)).tolist():
        item = candidates[index]
        if is_missing(item) and (is_column or item is not None):
            raise ValueError(
                f"candidates, index {index}: a missing value may mean no moves or an impossible "
                'case; fill the missing values with "" or with "Impossible"'
            )
