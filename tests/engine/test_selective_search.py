"""Reductions, pruning and the null move save nodes, and never change a proven result."""

import numpy as np
import pytest
from reference.mnk import MNK
from reference.othello import Othello
from support import quiet_samples

import zerosum as zs
from zerosum._core import DECISIVE, MARGIN_WIN
from zerosum.games.gomoku.weights import load_shape_rules

PLAIN = {"reductions": False, "null_move": False}


def assert_agrees(found, truth):
    assert found.outcome in (None, truth.outcome)
    assert (found.plies_to_end or zs.WIN) >= (truth.plies_to_end or 0)
    assert found.plies_to_end == truth.plies_to_end or not found.exact


def test_the_null_move_never_contradicts_the_prover(engine):
    outcomes, changed = set(), 0
    for case in quiet_samples(MNK(6, 5, 4), [2, 3, 4, 5, 6, 7] * 3):
        found = zs.search(case.position, 6, table_mb=1, null_move=True)
        assert_agrees(found, engine.solve(case.position))
        outcomes.add(found.outcome)
        changed += found.nodes != zs.search(case.position, 6, table_mb=1, **PLAIN).nodes
    assert outcomes >= {"win", "loss", None}
    assert changed > 0


@pytest.mark.parametrize("null_move", [False, True])
def test_pruned_search_never_contradicts_the_prover(engine, null_move):
    """The engine for large boards, which prunes, is set on a board that the prover can solve."""

    class Pruned(zs.MNK):
        def load_core(self):
            return load_shape_rules(self.width, self.height, self.k, exact=False)

    game, pruning = Pruned(6, 5, 4), zs.Engine(table_mb=1, null_move=null_move)
    outcomes = set()
    for case in quiet_samples(MNK(6, 5, 4), [2, 3, 4, 5, 6, 7, 8, 12, 17] * 2):
        found = pruning.search(game.from_array(case.position.to_array()), nodes=5000)
        assert_agrees(found, engine.solve(case.position))
        outcomes.add(found.outcome)
    assert outcomes >= {"win", "loss"}


def test_futility_pruning_makes_no_false_claim_anywhere_in_4x4_othello():
    start = zs.game("othello:4x4").position()
    layer, positions = {start.play(start.legal_moves()[0])}, []  # The other three are its images.
    while layer := [position for position in layer if not position.is_over]:
        positions += layer
        layer = {position.play(move) for position in layer for move in position.legal_moves()}
    values = zs.solve_many(positions, threads=1, table_mb=1)
    truth = values + np.sign(values) * MARGIN_WIN
    for depth in (2, 5, 8, 30):
        found = zs.search_many(positions, depth, threads=1, table_mb=1)
        claimed = abs(found.score) >= DECISIVE
        assert (np.sign(found.score) == np.sign(values))[claimed].all()
        assert (found.score == truth)[found.exact].all()
    assert claimed[values != 0].all()


def test_futility_pruning_saves_nodes():
    """Two plies are too few for a reduction."""
    positions = [case.position for case in quiet_samples(Othello(), range(10, 40))]
    pruned, plain = (zs.search_many(positions, 2, table_mb=1, **s).nodes.sum() for s in ({}, PLAIN))
    assert pruned < plain


def test_reductions_take_gomoku_deeper_on_the_same_nodes():
    position = zs.game("gomoku").position("h8 h9 j10 i9 g9")
    plain = zs.search(position, nodes=30_000, **PLAIN)
    assert zs.search(position, nodes=30_000).depth >= plain.depth + 2


def test_connect_four_has_zugzwang(engine):
    """Swapping the colours is a pass. Whoever is to move loses, so a pass would win."""
    position = zs.game("connect4").position("3136336637317627254462572116512525")
    board = position.to_array()
    passed = position.game.from_array(np.where(board > 0, 3 - board, 0))
    assert engine.solve(position).outcome == engine.solve(passed).outcome == "loss"
    assert zs.search(position, 8, null_move=True).outcome == "loss"


@pytest.mark.parametrize(
    ("spec", "depth", "passes"),
    [("connect4", 10, False), ("gomoku:exact", 9, False), ("gomoku", 9, True)],
)
def test_the_null_move_stays_off_where_a_move_can_do_harm(spec, depth, passes):
    start = zs.game(spec).position()
    nodes = {zs.search(start, depth, book=False, null_move=on).nodes for on in (False, True)}
    assert (len(nodes) == 2) == passes
