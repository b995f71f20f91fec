"""The reference is the judge of the engine, so published answers are the judge of the reference."""

import pytest

from reference.connect4 import ConnectFour
from reference.minimax import move_scores
from reference.mnk import MNK
from reference.rules import replay
from reference.solver import DRAW, Answer, Solver
from reference.tree import perft, reachable


def test_tic_tac_toe_has_the_published_counts():
    rules = MNK()
    counts = [perft(rules, rules.start(), depth) for depth in range(1, 10)]
    assert counts == [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]
    assert len(reachable(rules)) == 5478


def test_tic_tac_toe_is_a_draw():
    rules = MNK()
    assert Solver(rules).solve(rules.start()) == DRAW


def test_connect_four_loses_one_sequence_a_column_when_columns_first_fill():
    rules = ConnectFour()
    assert perft(rules, rules.start(), 7) == 7**7 - 7


def test_connect_four_values_are_on_the_published_scale():
    rules = ConnectFour()
    state = replay(rules, [int(name) - 1 for name in "2252576253462244111563365343671351441"])
    assert Solver(rules).solve(state) == Answer("loss", 4, -1)


@pytest.mark.parametrize(("cylinder", "winner"), [(False, None), (True, 0)])
def test_a_line_crosses_the_edge_only_on_a_cylinder(cylinder, winner):
    rules = ConnectFour(cylinder=cylinder)
    assert rules.winner(replay(rules, [5, 5, 6, 6, 0, 0, 1])) == winner


def test_minimax_scores_wins_losses_and_leaves_for_the_mover():
    rules = MNK()
    state = replay(rules, [0, 3, 1, 4])
    scores = move_scores(rules, state, depth=2, leaf=lambda line: 7, win=100)
    assert scores == {2: 99, 5: 7, 6: -98, 7: -98, 8: -98}
