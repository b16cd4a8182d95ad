"""The heuristic check, on heuristics whose faults are known."""

import pathlib
import subprocess
import sys

import fewest
import numpy as np
import pytest


@pytest.fixture
def oracle():
    return fewest.Oracle(size="3x3")


def test_a_share_of_the_truth_is_consistent(oracle):
    report = oracle.check_heuristic(lambda s, t: oracle.distances(s, t) * 0.5)
    assert (report.admissible, report.consistent, report.counterexample) == (True, True, None)
    assert (report.cases, report.exhaustive, report.closeness) == (126**2, True, 0.5)
    assert oracle.check_heuristic(lambda s, t: oracle.distances(s, t) - np.float32(0.3)).consistent


def test_the_easiest_fault_is_shown(oracle):
    above = oracle.check_heuristic(lambda s, t: oracle.distances(s, t) * 1.5 - 1)
    example = above.counterexample
    assert (above.admissible, above.consistent, example.value) == (False, False, 3.5)
    assert oracle.distance(example.start, example.target) == example.distance == 3

    jumpy = oracle.check_heuristic(lambda s, t: 2 * (oracle.distances(s, t) == 4))
    example = jumpy.counterexample
    assert (jumpy.admissible, jumpy.consistent) == (True, False)
    assert (example.distance, example.value, example.value_after) == (4, 2, 0)
    assert oracle.distance(example.start, example.after) == 1


def test_rounding_is_no_overestimate(oracle):
    report = oracle.check_heuristic(lambda s, t: np.nextafter(oracle.distances(s, t) * 1.0, 99))
    assert (report.admissible, report.consistent, report.overestimates) == (True, True, 0)


def test_one_wrong_pair_is_found(oracle):
    last = oracle.boards()[-1]
    report = oracle.check_heuristic(lambda s, t: ((s == last) & (t == last)) * 1e-4)
    assert not report.admissible and report.counterexample.start == oracle.text(last)


@pytest.mark.parametrize("goal", [None, "110010100"])
def test_violations_and_errors_are_those_that_numpy_finds(goal):
    oracle = fewest.Oracle(size="3x3", goal=goal)

    def h(starts, targets=0):
        return (starts * 7 + targets * 3) % 11 / 2

    boards, graph = oracle.boards(), oracle.graph()
    values = np.atleast_2d(h(boards) if goal else h(boards, boards[:, None]))
    truth = oracle.matrix().reshape(values.shape)
    report = oracle.check_heuristic(h)
    assert report.overestimates == (values > truth).sum() > 0
    falls = values[:, graph.sources] - values[:, graph.targets]
    assert report.inconsistencies == (falls > 1).sum() > 0
    assert [at.distance for at in report.errors] == np.unique(truth).tolist()
    for at in report.errors:
        errors = values[truth == at.distance] - at.distance
        expected = (errors.size, (errors > 0).sum(), errors.mean(), errors.min(), errors.max())
        assert at[1:] == pytest.approx(expected)


def test_one_wrong_board_among_millions_is_found():
    slide = fewest.Oracle("slide", size="2x5", goal="1234567890")
    wrong = slide.sample(1, distance=33, seed=1).starts[0]
    neighbours = 2 + (slide.text(wrong).index("0") % 5 not in (0, 4))
    for value, overestimates in ((34, 1), (2, 0)):
        report = slide.check_heuristic(lambda starts, value=value: (starts == wrong) * value)
        assert (report.exhaustive, report.cases, report.consistent) == (True, 3_628_800, False)
        assert (report.overestimates, report.inconsistencies) == (overestimates, neighbours)
        assert report.counterexample.start == slide.text(wrong)
        assert sum(at.cases for at in report.errors) == 3_628_800 // 2


def test_too_many_cases_are_sampled_and_the_report_says_so():
    slide = fewest.Oracle("slide")
    slide.build()
    report = slide.check_heuristic(lambda s, t: 2 * (slide.distances(s, t) == 31))
    assert (report.exhaustive, report.admissible, report.consistent) == (False, True, False)
    assert "a sample of" in str(report)


@pytest.mark.parametrize(
    ("h", "error", "words"),
    [
        (lambda s, t: np.full(len(s), np.nan), ValueError, "NaN"),
        (lambda s, t: 0, ValueError, "shape"),
        (lambda s, t: np.zeros((len(s), 1)), ValueError, "shape"),
        (lambda s, t: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
def test_a_broken_heuristic_is_an_error(oracle, h, error, words):
    with pytest.raises(error, match=words):
        oracle.check_heuristic(h)


def test_the_example_runs():
    script = pathlib.Path(__file__).parents[2] / "examples" / "dataset.py"
    printed = subprocess.check_output([sys.executable, script], text=True)
    assert "Manhattan: admissible and consistent on all 362,880" in printed
    assert "blank too: not admissible" in printed
    data = np.load("8-puzzle.npz")
    cells = data["cells"]
    assert cells.shape == (20_000, 3, 3) and data["distances"].min() >= 0
    train, test = ({board.tobytes() for board in cells[data[part]]} for part in ("train", "test"))
    assert (len(train), len(test), len(train & test)) == (18_000, 2_000, 0)


def test_the_manual_runs():
    page = (pathlib.Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    blocks = [block.split("```")[0] for block in page.split("```python\n")[1:]]
    assert blocks
    exec("\n".join(blocks), {})
