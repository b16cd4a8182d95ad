"""Boards in whatever form they are given, as arrays of uint64."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Masks = NDArray[np.uint64]


def as_masks(boards: Any, name: str, parse: Callable[[str], int]) -> Masks:
    """Eight-byte integers are not copied. Masks that are too wide are left to the oracle."""
    array = np.asarray(boards)
    if array.dtype.kind not in "iu":
        # NumPy makes floats, or text, of a list that mixes kinds or has integers past 2**63.
        items = np.asarray(boards, dtype=object)
        masks = [_one(item, f"{name}, index {i}", parse) for i, item in enumerate(items.flat)]
        return np.array(masks, np.uint64).reshape(items.shape)
    if array.dtype.kind == "i" and array.size and array.min() < 0:
        index = int(np.argmax(array.ravel() < 0))
        raise ValueError(f"{name}, index {index}: a mask cannot be negative: {array.flat[index]}")
    if array.dtype == np.int64:
        array = array.view(np.uint64)
    return np.require(array, np.uint64, "A")


def has_text(boards: Any) -> bool:
    return any(isinstance(item, str) for item in np.asarray(boards, dtype=object).flat)


def _one(board: Any, place: str, parse: Callable[[str], int]) -> int:
    try:
        if isinstance(board, bool | np.bool_):
            raise TypeError
        mask = parse(board) if isinstance(board, str) else operator.index(board)
    except TypeError:
        raise ValueError(
            f"{place}: {board!r} is no board; give text or an integer, or cells to `from_cells`"
        ) from None
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
    if not 0 <= mask < 1 << 64:
        raise ValueError(f"{place}: a mask is from 0 to 2**64 - 1, and this is {mask}")
    return mask


def refuse(is_wrong: NDArray[np.bool_] | np.bool_, cause: str) -> None:
    if is_wrong.any():
        raise ValueError(f"index {int(np.argmax(is_wrong))}: {cause}")
