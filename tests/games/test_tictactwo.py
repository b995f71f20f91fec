"""Tic-Tac-Two: its rules against the reference, its notation, and known results."""

import random

import pytest
from reference.tictactwo import TicTacTwo
from reference.tree import perft
from support import sample, spec_of

import zerosum as zs

VARIANTS = [
    TicTacTwo(),
    TicTacTwo(3, 3, pieces=5, unlock=5),
    TicTacTwo(3, 3, pieces=3, unlock=3),
    TicTacTwo(4, 6, pieces=3, unlock=0),
    TicTacTwo(21, 3, pieces=7, unlock=1),
    TicTacTwo(7, 7, grid=5, pieces=6, unlock=3, k=4),
    TicTacTwo(8, 8, grid=4, pieces=9, k=4),
    TicTacTwo(8, 8, grid=8, pieces=16, unlock=15, k=8),
]
BOTH_LINES = ".......OX...OX...OX...... 0 0 X"


@pytest.mark.parametrize("rules", VARIANTS, ids=spec_of)
def test_random_games_follow_the_reference(rules):
    rng = random.Random(rules.spec)
    for _ in range(12):
        _, _, state, position = sample(rules)
        for _ in range(50):
            assert position.legal_moves() == rules.moves(state)
            assert position.winner == rules.winner(state)
            assert position.to_array().tolist() == rules.rows(state)
            assert position.game.corner(position) == (state.top, state.left)
            assert position.game.position(position.text) == position
            if position.is_over:
                break
            move = rng.choice(position.legal_moves())
            state, position = rules.play(state, move), position.play(position.move_name(move))


def test_perft_has_the_known_counts(engine):
    counts = [engine.perft(zs.TicTacTwo().position(), depth) for depth in range(1, 8)]
    assert counts == [9, 72, 504, 3024, 69552, 1557792, 35725344]


def test_perft_counts_finished_games_as_the_reference_does(engine):
    case = sample(TicTacTwo(), [6, 11, 7, 12])
    assert engine.perft(case.position, 3) == perft(case.rules, case.state, 3)


def test_plain_three_by_three_is_tic_tac_toe(engine):
    start = zs.game("tictactwo:3x3,pieces=5,unlock=5").position()
    assert engine.perft(start, 9) == 127872
    assert engine.solve(start).outcome == "draw"


def test_shift_that_shows_both_lines_ties_and_one_that_shows_only_theirs_loses():
    position = zs.TicTacTwo().position(BOTH_LINES)
    tie, loss = position.play("grid-se"), position.play("grid-s")
    assert (tie.text[-5:], tie.is_over, tie.winner) == ("1 1 O", True, None)
    assert (loss.text[-5:], loss.winner) == ("1 0 O", 1)
    scores = {found.move_name: found.score for found in zs.analyse(position, depth=2).values()}
    assert (scores["grid-se"], scores["grid-s"]) == (0, 1 - zs.WIN)


def test_search_finds_each_published_result_of_up_to_nine_plies(engine, shared_data):
    rows = (shared_data / "tictactwo" / "solved.tsv").read_text().splitlines()[1:]
    cases = [(text, outcome, int(plies)) for text, outcome, plies in (r.split("\t") for r in rows)]
    assert len(cases) > 500
    for text, outcome, plies in cases:
        position = zs.game("tictactwo").position(text)
        if 0 < plies <= 9:
            for found in (engine.search(position, depth=plies), engine.solve(position)):
                assert (found.outcome, found.plies_to_end) == (outcome, plies), text
        else:
            assert engine.search(position, depth=5).outcome in (None, outcome), text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("c3 c3", "move 2 .*c3 is illegal: cell c3 is taken"),
        ("a1", "cell a1 is outside the grid"),
        ("c3 b2 c4 grid-n", "grid-n is illegal: nothing moves until each player has placed 2"),
        ("c3 b2 c3-c4", "nothing moves until"),
        ("c3 b2 c4 c2 b2-d2", "X has no piece on b2"),
        ("c3 b2 c4 c2 n n", "the grid would leave the board"),
        ("b4 c4 d4 c3 b3 b2 c2 d3 d2", "X has no piece left to place"),
        ("grid-up", "is not a shift"),
        ("f1", "cells are a1 to e5"),
    ],
)
def test_illegal_move_names_itself_and_the_rule(text, cause):
    with pytest.raises(zs.IllegalMoveError, match=cause):
        zs.TicTacTwo().position(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("." * 25, "write the cells, the grid's top row"),
        ("." * 24 + " 1 1 X", "has 24 cells"),
        ("." * 24 + "Q 1 1 X", '"Q" is not a cell'),
        ("." * 25 + " 3 1 X", "off the board"),
        ("." * 25 + " 0 1 X", "the grid has moved"),
        ("." * 25 + " 1 1 O", "X is to move"),
        ("X" + "." * 24 + " 1 1 O", "a5 is outside the grid"),
        ("XXXXXOO" + "." * 18 + " 1 1 O", "X has 5 pieces; the limit is 4"),
    ],
)
def test_malformed_position_is_refused_with_the_cause(text, cause):
    with pytest.raises(zs.InvalidPositionError, match=cause):
        zs.TicTacTwo().position(text)


def test_array_needs_the_turn_once_pieces_may_move():
    game = zs.TicTacTwo()
    position = game.position(BOTH_LINES)
    assert game.from_array(position.to_array(), 0, corner=(0, 0)) == position
    assert game.from_array(game.position("c3").to_array()) == game.position("c3")
    with pytest.raises(zs.InvalidPositionError, match="needs a turn"):
        game.from_array(position.to_array())


@pytest.mark.parametrize("options", ["9x9", "grid=6", "grid=2", "pieces=17", "k=4"])
def test_sizes_out_of_range_are_refused(options):
    with pytest.raises(zs.InvalidGameError, match=r"too large|must be from"):
        zs.game(f"tictactwo:{options}")


def test_default_sizes_have_the_plain_name():
    assert zs.game("tictactwo:5x5,grid=3,pieces=4,unlock=2").spec == "tictactwo"
