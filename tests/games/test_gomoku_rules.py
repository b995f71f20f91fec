"""Gomoku and large m,n,k boards: rules against the reference, specs and notation."""

import random

import pytest
from reference.gomoku import Gomoku
from reference.mnk import MNK
from reference.sampling import long_game
from reference.tree import perft
from support import play_line, sample, spec_of

import zerosum as zs

SIX_IN_A_ROW = "c8 a1 d8 c1 e8 e1 g8 g1 h8 i1 f8"
BOARDS = [
    Gomoku(),
    Gomoku(exact=True),
    Gomoku(20, 20, exact=True),
    Gomoku(5, 5, exact=True),
    Gomoku(7, 7),
    Gomoku(7, 6, exact=True),
    Gomoku(5, 20),
    Gomoku(20, 5, exact=True),
    MNK(9, 9, 3),
    MNK(20, 4, 4),
    MNK(12, 12, 6),
    MNK(10, 11, 7),
    MNK(4, 20, 20),
]


@pytest.mark.parametrize("rules", BOARDS, ids=spec_of)
def test_a_long_game_and_moves_beside_it_have_the_reference_results(rules):
    rng = random.Random(rules.spec)
    _, _, state, position = sample(rules)
    for played in long_game(rules, rng):
        moves = rules.moves(state)
        assert position.legal_moves() == moves
        for move in rng.sample(moves, min(len(moves), 6)):
            assert position.play(move).winner == rules.play(state, move).winner, (position, move)
        state, position = rules.play(state, played), position.play(played)
    assert position.is_over
    assert position.to_array().tolist() == rules.rows(state)
    assert position.game.from_array(position.to_array()) == position


@pytest.mark.parametrize("rules", BOARDS, ids=spec_of)
def test_perft_near_the_end_of_a_long_game_counts_what_the_reference_counts(engine, rules):
    case = sample(rules, long_game(rules, random.Random(rules.spec))[:-4])
    moves = len(rules.moves(case.state))
    depth = max(depth for depth in range(1, 6) if moves**depth <= 10_000)
    assert engine.perft(case.position, depth) == perft(rules, case.state, depth)


def test_the_longest_line_wins_on_the_last_row_and_column():
    for cells in (range(380, 400), range(19, 400, 20), range(19, 381, 19)):
        others = [cell for cell in range(400) if cell not in cells][1::7]
        line = [move for pair in zip(cells, others, strict=False) for move in pair][:-1]
        assert play_line(zs.MNK(20, 20, 20).position(), line).winner == 0


def test_six_in_a_row_wins_in_freestyle_only():
    assert zs.game("gomoku").position(SIX_IN_A_ROW).winner == 0
    assert not zs.game("gomoku:exact").position(SIX_IN_A_ROW).is_over


def test_a_board_with_six_in_a_row_is_read_by_the_rule_in_force():
    board = zs.game("gomoku:exact").position(f"{SIX_IN_A_ROW} k1").to_array()
    assert zs.game("gomoku:exact").from_array(board).turn == 0
    with pytest.raises(zs.InvalidPositionError, match="X has a line but did not move last"):
        zs.game("gomoku").from_array(board)


def test_exactly_five_wins_though_the_same_move_makes_six():
    text = "c8 a1 d8 c1 e8 e1 g8 g1 h8 i1 f9 k1 f10 m1 f11 o1 f12 a3 f8"
    won = zs.game("gomoku:exact").position(text)
    assert won.winner == won.game.from_array(won.to_array()).winner == 0


@pytest.mark.parametrize(
    ("spec", "game", "canonical"),
    [
        ("gomoku:15x15", zs.Gomoku(), "gomoku"),
        ("Gomoku:EXACT", zs.Gomoku(exact=True), "gomoku:exact"),
        ("gomoku:exact,20x19", zs.Gomoku(20, 19, exact=True), "gomoku:20x19,exact"),
    ],
)
def test_spec_names_the_game(spec, game, canonical):
    assert (zs.game(spec), game.spec) == (game, canonical)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("gomoku:4x9", "width must be from 5 to 20"),
        ("gomoku:15x21", "height must be from 5 to 20"),
        ("gomoku:renju", "gomoku takes WIDTHxHEIGHT, exact"),
        ("mnk:21x4,k=4", "the limit is 20x20"),
    ],
)
def test_bad_spec_is_refused_with_the_cause(spec, cause):
    with pytest.raises(zs.InvalidGameError, match=cause):
        zs.game(spec)


def test_exact_must_be_a_truth_value():
    with pytest.raises(zs.InvalidGameError, match="exact must be True or False"):
        zs.Gomoku(exact="no")


@pytest.mark.parametrize("text", ["h8 h9 j10", "H8,H9,J10", "h8h9j10"])
def test_ways_of_writing_moves_agree(text):
    position = zs.game("gomoku").position(text)
    assert position.text == "h8 h9 j10"
    assert position.to_array()[[7, 6, 5], [7, 7, 9]].tolist() == [1, 2, 1]


def test_key_and_equality_ignore_the_move_order():
    one, other, swapped = map(zs.game("gomoku").position, ["a1 h9 o15", "o15 h9 a1", "h9 a1 o15"])
    assert (one, one.key) == (other, other.key)
    assert one.key != swapped.key


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("h8 h8", 'move 2 of "h8 h8": cell h8 is taken'),
        ("h8 p1", "move 2 .* cells are a1 to o15"),
        ("h16", "cells are a1 to o15"),
        (f"{SIX_IN_A_ROW} k1", "move 12 .* the game is over: X has won"),
    ],
)
def test_bad_move_is_refused_with_its_place_and_rule(text, message):
    with pytest.raises(zs.IllegalMoveError, match=message):
        zs.game("gomoku").position(text)
