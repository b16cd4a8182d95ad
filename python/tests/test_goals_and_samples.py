"""Goals by argument, masks of distinct tiles, and the kinds of sample."""

import importlib.metadata
import pickle

import fewest
import numpy as np
import pytest


def test_a_goal_is_text_a_mask_or_several():
    pairs = fewest.Oracle("slide", "2x3")
    boards, first, second = pairs.boards(), "123450", "213450"
    to_first, to_second = pairs.distances(boards, first), pairs.distances(boards, second)
    table = pairs.build()
    for oracle in (
        fewest.Oracle("slide", "2x3", goal="123/450"),
        fewest.Oracle("slide", "2x3", goal=pairs.mask(first)),
        pickle.loads(pickle.dumps(fewest.Oracle(table=table, goal=first))),
    ):
        assert oracle.goals == (pairs.mask(first),)
        assert (oracle.distances(boards) == to_first).all()
    both = fewest.Oracle("slide", "2x3", goal=[first, second])
    # Each board reaches exactly one of the two.
    assert (both.distances(boards) == np.maximum(to_first, to_second)).all()
    assert (both.matrix() == both.distances(boards)).all()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"puzzle": "slide", "goal": "123456788"}, "repeats the tile"),
        ({"puzzle": "slide", "goal": [1, 2, 3, 4, 5, 6, 7, 8, 0]}, "from_cells"),
        ({"size": "2x2", "goal": [[1, 1], [0, 0]]}, "from_cells"),
        ({"size": "2x2", "goal": np.ones((2, 4), int)}, "from_cells"),
        ({"size": "2x2", "goal": [1, 1, 0, 0, 0, 0, 1, 1]}, "from_cells"),
        ({"size": "2x2", "goal": []}, "whole boards"),
        ({"size": "2x2", "goal": "1100", "pairs": True}, "pairs"),
    ],
)
def test_a_bad_goal_is_an_error(settings, words):
    with pytest.raises(ValueError, match=words):
        fewest.Oracle(**settings)


def test_cells_are_not_taken_for_masks():
    oracle, cells = fewest.Oracle("slide", goal="012345678"), [8, 0, 6, 5, 4, 7, 2, 3, 1]
    for method in (oracle.distances, oracle.best_moves, oracle.to_cells):
        with pytest.raises(ValueError, match=r"index 0: .* repeats a tile.*from_cells"):
            method(cells)
    for method in (oracle.distance, oracle.path, oracle.count_paths, oracle.text):
        with pytest.raises(ValueError, match="repeats a tile"):
            method(0x123456788)
    with pytest.raises(ValueError, match=r"targets, index 1: .* repeats a tile"):
        fewest.Oracle("slide").distances("123456780", [0x123456780, 0x123456788])
    with pytest.raises(ValueError, match="no board") as error:
        oracle.distance(0xF23456780)
    assert "::" not in str(error.value)
    # This is one of the two hardest boards for that goal.
    assert oracle.distance(oracle.from_cells(cells)) == 31


@pytest.mark.parametrize("shape", [(9,), (1, 9), (3, 3), (1, 3, 3)])
@pytest.mark.parametrize("kind", [int, np.uint8, bool, float, object])
def test_cells_of_two_symbols_are_not_taken_for_masks(shape, kind):
    oracle = fewest.Oracle("lights-out", size="3x3")
    cells = np.array([0, 1, 0, 1, 1, 1, 0, 1, 0], kind).reshape(shape)
    for method in (oracle.distances, oracle.best_moves, oracle.to_cells):
        with pytest.raises(ValueError, match="from_cells"):
            method(cells)
    assert oracle.distances(oracle.from_cells(cells.astype(int))).item() == 1


def test_boards_that_cannot_be_cells_are_answered():
    oracle = fewest.Oracle("lights-out", size="3x3")
    assert oracle.distances(["000000000"] * 9).tolist() == [0] * 9
    assert oracle.distances([0] * 8).tolist() == [0] * 8
    assert oracle.distances([0] * 8 + [0b010111010]).tolist() == [0] * 8 + [1]


def test_a_uniform_sample_has_the_mean_distance_of_all_boards():
    oracle = fewest.Oracle("slide", goal="123456780")
    starts, _, distances = oracle.sample(20_000, seed=1, uniform=True, solvable=True)
    assert len(set(starts)) == 20_000 and (oracle.distances(starts) == distances).all()
    assert distances.min() >= 0 and abs(distances.mean() - 21.97) < 0.1
    assert abs((oracle.sample(20_000, uniform=True).distances == -1).mean() - 0.5) < 0.02
    assert set(oracle.sample(9, 12, uniform=True).distances) == {12}
    assert set(oracle.sample(500, solvable=True).distances) == set(range(32))
    assert -1 in oracle.sample(500).distances
    with pytest.raises(ValueError, match="solvable"):
        oracle.sample(1, distance=-1, solvable=True)


def test_a_large_puzzle_is_drawn_uniformly_or_refused():
    # The presses of 4x9 have a null space of dimension 4, so they reach one board in 16.
    lights = fewest.Oracle("lights-out", "4x9")
    share = (lights.sample(2000, uniform=True).distances >= 0).mean()
    assert abs(share - 1 / 16) < 0.02
    assert lights.sample(200, uniform=True, solvable=True).distances.min() >= 0
    with pytest.raises(ValueError, match="uniform"):
        fewest.Oracle(size="6x6").sample(5, distance=1, uniform=True)


def test_a_uniform_sample_of_impossible_cases_has_no_far_one():
    sample = fewest.Oracle("slide", size="3x4").sample(8, distance=-1, uniform=True)
    assert list(sample.distances) == [-1] * 8


def test_the_version_is_that_of_the_package():
    assert fewest.__version__ == importlib.metadata.version("fewest")
