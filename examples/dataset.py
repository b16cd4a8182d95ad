"""From nothing to a labelled data set and a checked heuristic: `python examples/dataset.py`."""

import fewest
import numpy as np
from numpy.typing import NDArray

puzzle = fewest.Oracle(problem="acwing845")
puzzle.build()

# One sample has no board twice, so its parts are disjoint. Half of all boards cannot be solved.
boards, _, distances = puzzle.sample(20_000, seed=0, uniform=True, solvable=True)
cells, best_moves = puzzle.to_cells(boards), puzzle.best_moves(boards)
train, test = np.split(np.arange(len(boards)), [18_000])
np.savez_compressed(
    "8-puzzle.npz", cells=cells, distances=distances, best_moves=best_moves, train=train, test=test
)
print(f"8-puzzle.npz: {len(train)} boards to train on and {len(test)} to test on")
print(f"their distances are {distances.min()} to {distances.max()}")

# By tile: its place in the goal.
homes = np.argsort(puzzle.to_cells(puzzle.goals[0]).ravel())
rows, columns = np.indices(puzzle.shape)


def manhattan(boards: NDArray[np.uint64], skip_blank: bool = True) -> NDArray[np.int64]:
    tiles = puzzle.to_cells(boards)
    steps = abs(homes[tiles] // 3 - rows) + abs(homes[tiles] % 3 - columns)
    return np.asarray(np.where((tiles == 0) & skip_blank, 0, steps).sum((1, 2)))


print("Manhattan:", puzzle.check_heuristic(manhattan))
print("counting the blank too:", puzzle.check_heuristic(lambda boards: manhattan(boards, False)))
