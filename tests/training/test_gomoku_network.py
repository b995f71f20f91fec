"""Gomoku's network: the compiled one against its definition, its file, and its training."""

import random
from itertools import product

import numpy as np
import pytest
from in_process import command
from reference.gomoku import Gomoku
from reference.sampling import long_game
from support import sample, spec_of

import zerosum as zs
from zerosum.games.gomoku import network
from zerosum.games.gomoku.network import Network
from zerosum.training.gomoku_network import fitting, training
from zerosum.training.gomoku_network.fitting import Examples, Learner

INSTALLED = network.read(network.PATH)
NUMBERS = {bytes(digits): number for number, digits in enumerate(network.line_digits())}


def slow_score(position):
    """In plain numbers, from the cells that each cell sees."""
    rows, first, second, _, scoring, biases = map(np.divide, INSTALLED, network.UNITS)
    board, sums = position.to_array(), []
    for player in (position.turn, 1 - position.turn):
        seen = np.pad((3 - board) % 3 if player else board, 4, constant_values=3).astype(np.uint8)
        total = 0
        for y, x in product(*map(range, board.shape)):
            square = seen[y : y + 9, x : x + 9]
            lines = square[4], square[:, 4], square.diagonal(), square[::-1].diagonal()
            total += np.maximum(sum(rows[NUMBERS[line.tobytes()]] for line in lines), 0)
        sums.append(total)
    units = np.maximum(first @ np.concatenate(sums) + biases[0], 0)
    return 200 * scoring @ np.maximum(second @ units + biases[1], 0)


@pytest.fixture(scope="module")
def examples():
    return training.play_games(INSTALLED, 200, 12, "unseen")


@pytest.mark.parametrize(
    "rules", [Gomoku(15, 15), Gomoku(20, 7), Gomoku(6, 8, exact=True)], ids=spec_of
)
def test_the_compiled_network_scores_as_its_definition_does(rules):
    line = long_game(rules, random.Random(rules.spec))
    positions = [sample(rules, line[:plies]).position for plies in range(0, 30, 3)]
    scores = [zs.evaluate(position) for position in positions]
    assert scores == pytest.approx([slow_score(position) for position in positions], abs=12)
    assert np.ptp(scores) > 100


def test_each_slope_is_the_change_in_the_loss(examples):
    learner = Learner(np.random.default_rng(0))
    learner.fit(examples, 200)
    few = Examples(*(column[:40] for column in examples))
    _, slopes = learner.judge(few)
    for weights, slope in zip(learner.weights, slopes, strict=True):
        nudge, losses = 0.003 * slope / np.linalg.norm(slope), []
        for times in (1, -2):
            weights += times * nudge
            losses.append(learner.judge(few)[0] @ [40, 40 * fitting.RANKING_SHARE])
        weights += nudge
        assert losses[0] - losses[1] == pytest.approx(2 * (nudge * slope).sum(), rel=0.05)


def test_training_learns_to_foretell_other_games(examples, tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "BATCH", 256)
    monkeypatch.setattr(training, "ROUNDS", (0.9, 0.1))
    monkeypatch.setattr(training, "PASSES", 3)
    path = tmp_path / "network.npz"
    ending = command(
        "train", "gomoku-network", "--games=250", "--nodes=100", "--jobs=1", "-o", path
    )
    assert ending.code == 0, ending.err
    core = training.game_with(network.read(path)).core
    scores = [core.evaluate(b"\0" + cells.tobytes()) for cells in examples.cells]
    assert np.corrcoef(scores, examples.prospects)[0, 1] > 0.4


def test_the_network_beats_the_shapes_weights():
    sides, points = [training.game_with(INSTALLED), training.game_with(None)], 0
    for number in range(40):
        text = training.random_opening(sides[0], random.Random(number // 2)).text
        positions = [side.position(text) for side in sides]
        while not positions[0].is_over and positions[0].ply < 80:
            move = zs.search(positions[positions[0].turn ^ number % 2], nodes=500, table_mb=1).move
            positions = [position.play(move) for position in positions]
        points += 0.5 if positions[0].winner is None else positions[0].winner == number % 2
    assert points > 24


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (network.encode(INSTALLED._replace(rows=INSTALLED.rows[:9])), "does not hold"),
        (network.encode(Network(*(np.full(s, 2001, "<i2") for s in network.SHAPES))), "than 2000"),
        (network.PATH.read_bytes()[:5000], "cannot read"),
    ],
    ids=["short", "large", "cut"],
)
def test_a_bad_file_is_refused(tmp_path, content, cause):
    (tmp_path / "network.npz").write_bytes(content)
    with pytest.raises(zs.InvalidFileError, match=cause):
        network.read(tmp_path / "network.npz")
