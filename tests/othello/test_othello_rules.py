"""Othello's compiled rules against the plain ones and the published counts."""

import random

import pytest
from reference.othello import Board, Othello
from support import run_python

import zerosum as zs

PERFT = {
    "othello": [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288],
    "othello:6x6": [4, 12, 56, 244, 1364, 7604, 47740, 308716],
}


@pytest.mark.parametrize(("spec", "counts"), PERFT.items())
def test_perft_matches_the_published_counts(spec, counts):
    start = zs.game(spec).position()
    assert [zs.perft(start, depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize("build", zs.cpu_builds())
def test_every_cpu_build_has_the_same_rules(build):
    code = "import zerosum as zs; print(zs.perft(zs.game('othello').position(), 9))"
    assert run_python(code, ZEROSUM_CPU=build).stdout.split() == ["3005288"]


@pytest.mark.parametrize(("size", "games"), [(4, 60), (6, 20), (8, 12)])
def test_random_games_follow_the_reference(size, games):
    rules, game, rng = Othello(size), zs.Othello(size), random.Random(size)
    passes = 0
    for _ in range(games):
        state, position = rules.start(), game.position()
        while moves := rules.moves(state):
            assert position.legal_moves() == moves
            move = rng.choice(moves)
            passes += move == game.pass_move
            state, position = rules.play(state, move), position.play(move)
            assert position.to_array().tolist() == rules.rows(state)
            assert position.turn == state.turn
        assert position.is_over
        assert position.winner == rules.winner(state)
        assert game.position(position.text) == position
    assert passes


@pytest.mark.parametrize("size", [4, 6, 8])
def test_every_move_on_boards_with_long_runs_follows_the_reference(size):
    rules, game, rng = Othello(size), zs.Othello(size), random.Random(size)
    checked = 0
    for _ in range(150):
        cells = rng.choices([0, 1, 2], [2, 2, 9], k=size * size)
        try:
            position = game.from_array(cells, turn=0)
        except zs.InvalidPositionError:
            continue
        state = Board(tuple(cells), 0)
        assert position.legal_moves() == rules.moves(state)
        for move in rules.moves(state):
            assert position.play(move).to_array().tolist() == rules.rows(rules.play(state, move))
            checked += 1
    assert checked > 40


def test_move_order_does_not_change_a_position_or_its_key():
    game = zs.Othello()
    one, other = game.position("d3c3c4"), game.position("c4c3d3")
    assert one == other
    assert one.key == other.key
    assert one.key != game.from_array(one.to_array(), turn=0).key


def test_the_empty_cells_go_to_the_winner():
    wiped_out = zs.Othello().position("d3c3b3d2e1d6d7e3f4")
    assert (wiped_out.is_over, wiped_out.winner, wiped_out.turn) == (True, 0, 1)
    assert zs.solve(wiped_out).value == -64
