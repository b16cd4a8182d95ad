"""Scores, steps and data frames."""

import json
import pathlib
import pickle
import subprocess
import sys
from collections import deque

import fewest
import numpy as np
import pandas as pd
import polars as pl
import pytest

GOAL = "123450"
WAYS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def slid(board, letter):
    blank = board.index("0")
    row, column = blank // 3 + WAYS[letter][0], blank % 3 + WAYS[letter][1]
    if row not in range(2) or column not in range(3):
        return None
    return board.translate(str.maketrans("0" + (tile := board[3 * row + column]), tile + "0"))


def depths():
    found, queue = {GOAL: 0}, deque([GOAL])
    while queue:
        board = queue.popleft()
        for after in filter(None, (slid(board, letter) for letter in WAYS)):
            if after not in found:
                found[after] = found[board] + 1
                queue.append(after)
    return found


DEPTHS = depths()


def plain_score(start, letters):
    board, mistakes, verdict = start, [], None
    for number, letter in enumerate(letters, 1):
        after = slid(board, letter)
        if after is None or DEPTHS.get(after, 99) >= DEPTHS.get(board, 99):
            mistakes.append(number)
        if after is None:
            verdict = "illegal"
            break
        board = after
    verdict = verdict or ("unfinished" if board != GOAL else "longer" if mistakes else "optimal")
    return verdict, len(letters), DEPTHS.get(start, -1), [*mistakes, -1][0], DEPTHS.get(board, -1)


def rows(score):
    return list(zip(*(column.tolist() for column in score.values()), strict=True))


@pytest.fixture
def slide():
    return fewest.Oracle("slide", (2, 3), goal=GOAL, notation="blank")


def test_every_form_of_candidate_gets_the_plain_score(slide):
    dice = np.random.default_rng(39)
    starts = dice.choice(slide.boards(), 5000)
    candidates = []
    for path in slide.paths(starts):
        letters, at = list(path or []), dice.integers(12)
        letters[at : at + dice.integers(2)] = dice.choice(list(WAYS), dice.integers(3)).tolist()
        candidates.append(letters)
    texts = slide.texts(starts).tolist()
    expected = [plain_score(*case) for case in zip(texts, candidates, strict=True)]
    assert {row[0] for row in expected} == {"optimal", "longer", "unfinished", "illegal"}
    indices = [[slide.moves.index(letter) for letter in path] for path in candidates]
    padded = np.array([path + [-1] * (30 - len(path)) for path in indices], np.int8)
    joined = ["".join(path) for path in candidates]
    for form in (
        candidates,
        indices,
        padded,
        pd.DataFrame(padded),
        pl.DataFrame(padded),
        joined,
        np.array(joined),
        map(json.dumps, candidates),
    ):
        assert rows(slide.score(starts, form)) == expected
    for column in (pd.Series, pl.Series):
        assert rows(slide.score(column(texts), column(joined))) == expected
        assert rows(slide.score(column(starts), column(candidates))) == expected


@pytest.mark.parametrize(
    "options",
    [
        {"puzzle": "swap", "size": "2x3"},
        {"puzzle": "flip", "size": "3x4"},
        {"puzzle": "pancake", "size": "1x5"},
        {"puzzle": "slide", "size": "2x3", "notation": "number"},
        {"puzzle": "slide", "size": "2x3", "notation": "tile"},
    ],
)
def test_paths_steps_and_best_moves_agree(options):
    oracle = pickle.loads(pickle.dumps(fewest.Oracle(**options)))
    starts, targets, distances = oracle.sample(200)
    paths = oracle.paths(starts, targets)
    score = oracle.score(starts, paths, targets)
    assert set(score.verdict) == {"optimal"} and (score["fewest"] == distances).all()
    after = oracle.step(starts[:, None], np.arange(len(oracle.moves)))
    left = oracle.distances(after, None if targets is None else targets[:, None])
    assert ((left < distances[:, None]) == oracle.best_moves(starts, targets)).all()
    boards, (sources, ends, moves) = oracle.boards(), oracle.graph()
    assert (oracle.step(boards[sources], moves) == boards[ends]).all()
    assert max(filter(None, paths), key=len).svg().count("<g ") == distances.max() + 1


def test_steps_and_legal_moves_follow_the_rules(slide):
    boards = slide.texts(slide.boards()).tolist()
    after = [[slid(board, letter) for letter in slide.moves] for board in boards]
    assert slide.legal_moves(boards).tolist() == [[one is not None for one in row] for row in after]
    stepped = slide.texts(slide.step(slide.masks(boards)[:, None], range(4))).tolist()
    assert stepped == [
        [one or board for one in row] for board, row in zip(boards, after, strict=True)
    ]
    for move in (-1, 4, "U"):
        with pytest.raises(ValueError, match="index"):
            slide.step(GOAL, move)


def test_the_histogram_counts_each_distance(slide):
    assert slide.histogram().tolist() == np.bincount(list(DEPTHS.values())).tolist()
    assert fewest.Oracle({"rule": "swap", "size": (1, 3), "offsets": [[0, 1]]}).shape == (1, 3)
    assert fewest.Oracle(size=(1, 3), pieces=1).histogram().tolist() == [3, 4, 2]


def test_bad_rows_get_verdicts(slide):
    starts = ["123405", "12345", None, "123405", "123405", "213450", "123405", "123405"]
    candidates = ["R", "R", "R", "go right", 1.5, None, float("nan"), pd.NA]
    expected = ["optimal", *["unreadable"] * 4, "optimal", "unfinished", "unfinished"]
    assert slide.score(starts, candidates).verdict.tolist() == expected
    assert slide.score("123405", ["R", "L"]).left.tolist() == [0, 2]
    assert rows(slide.score([], [])) == []


def test_what_could_mean_two_things_is_refused(slide):
    with pytest.raises(ValueError, match="notation"):
        fewest.Oracle("slide", (2, 3), goal=GOAL).score(["123405"], ["R"])
    with pytest.raises(ValueError, match="names or indices"):
        fewest.Oracle("pancake", "1x7", goal="1234567").score(["2134567"], np.array([[2]]))
    with pytest.raises(ValueError, match="one candidate for each case"):
        slide.score(["123405"], "R")
    for candidates in ({"R"}, np.array([3]), np.array([[3.0]])):
        with pytest.raises(ValueError, match="for each case"):
            slide.score(["123405"], candidates)
    with pytest.raises(ValueError, match="read the column as text"):
        slide.score(pd.Series([123405]), ["R"])
    with pytest.raises(ValueError, match="for 3 candidates"):
        slide.score([GOAL, GOAL], ["", "", ""])


def test_a_problem_lends_its_words():
    eight = fewest.Oracle(problem="poj1077")
    score = eight.score(["23415x768", "21345678x"], ["ullddrurdllurdruldr", "unsolvable"])
    assert score.verdict.tolist() == ["optimal", "optimal"]


def test_columns_go_in_and_frames_come_out(slide):
    sample = slide.sample(50)
    score = slide.score(sample.starts, slide.paths(sample.starts))
    for frame in (sample.to_pandas(), sample.to_polars()):
        assert list(frame.columns) == ["starts", "distances"]
        assert (slide.distances(frame["starts"]) == sample.distances).all()
    for frame in (score.to_pandas(), score.to_polars(), pd.DataFrame(score), pl.DataFrame(score)):
        assert frame["fewest"].to_list() == sample.distances.tolist()
    cells = slide.to_cells(sample.starts).reshape(-1, 6).tolist()
    for column in (pd.Series, pl.Series):
        assert (slide.from_cells(column(cells)) == sample.starts).all()
        assert fewest.Oracle("slide", (2, 3), goal=column([GOAL])).goals == slide.goals


def test_the_example_plots():
    script = pathlib.Path(__file__).parents[2] / "examples" / "scoring.py"
    assert "unfinished" in subprocess.check_output([sys.executable, script], text=True)
    assert pathlib.Path("solved.png").read_bytes().startswith(b"\x89PNG")


def test_a_blank_cell_is_refused_where_its_meaning_decides_the_verdict():
    oracle = fewest.Oracle("slide", size="2x3", goal=GOAL, notation="blank")
    solved, impossible, near = GOAL, "213450", "123405"
    for blank in [pd.Series(["R", None]), pl.Series(["R", None]), ["R", float("nan")]]:
        for board in [solved, impossible]:
            with pytest.raises(ValueError, match="index 1: a missing value"):
                oracle.score([near, board], blank)
        assert oracle.score([near, near], blank).verdict.tolist() == ["optimal", "unfinished"]
    for filled, verdicts in [
        ("", ["optimal", "unfinished"]),
        ("Impossible", ["unfinished", "optimal"]),
    ]:
        column = pd.Series([None, None], dtype=object).fillna(filled)
        assert oracle.score([solved, impossible], column).verdict.tolist() == verdicts
    assert oracle.score([impossible], [None]).verdict.tolist() == ["optimal"]


def test_a_notation_cannot_name_the_moves_of_a_second_blank():
    keys = {"rule": "swap", "size": "2x2", "offsets": [[0, 1], [1, 0]], "symbols": "ab."}
    oracle = fewest.Oracle({**keys, "blank": ".", "contents": "aab."}, notation="blank")
    assert oracle.path(".aab", "a.ab") == ["R"]
    with pytest.raises(ValueError, match="several blanks"):
        oracle.paths(["a..b", ".a.b"], ".ab.")
