"""Pieces with a twist, and scrambles."""

import fewest
import numpy as np
import pytest


def test_a_scramble_gets_its_shortest_solution():
    cube = fewest.Oracle("cube")
    boards = cube.from_scrambles(["R U2 F'", "R R'", "U U"])
    assert cube.distances(boards).tolist() == [3, 0, 1]
    assert [list(path) for path in cube.paths(boards)] == [["F", "U2", "R'"], [], ["U2"]]
    assert cube.score(boards, ["F U2 R'", "U", "U U"])["verdict"].tolist() == [
        "optimal",
        "unfinished",
        "longer",
    ]
    with pytest.raises(ValueError, match=r"index 1.*is no move"):
        cube.from_scrambles(["R", "L"])


def test_a_cell_holds_its_symbol_and_its_twist():
    stack = fewest.Oracle("burnt-pancake", size="1x3")
    assert stack.twists == 2
    assert stack.to_cells("-2 -1 3").tolist() == [[4, 3, 2]]
    assert stack.from_cells([4, 3, 2]) == stack.mask("2+1 1+1 3") == stack.from_scrambles("2")


def test_the_moves_of_the_clocks_add_to_their_dials():
    clocks = fewest.Oracle("clocks")
    dials = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"]
    added = np.array([[dial in move for dial in "ABCDEFGHI"] for move in dials])
    times = np.random.default_rng(1).integers(4, size=(50, 9))
    clocks.build()
    assert (clocks.distances(clocks.from_cells(-times @ added % 4)) == times.sum(1)).all()


def test_scrambles_are_read_in_the_names_of_the_problem():
    eight = fewest.Oracle(problem="poj1077")
    assert eight.texts(eight.from_scrambles(["lu"])).tolist() == ["1234x6758"]
