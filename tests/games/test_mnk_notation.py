"""Tic-tac-toe's and m,n,k's diagrams, cell names and impossible boards."""

import itertools
from contextlib import suppress

import pytest

from zerosum.errors import IllegalMoveError, InvalidPositionError
from zerosum.games import MNK

TICTACTOE = MNK()


@pytest.mark.parametrize(
    "text",
    [
        "a3 a2 b3 b2",
        "A3,A2,B3,B2",
        "a3a2b3b2",
        "xx-/oo-/---",
        "XX.OO....",
        "XX./OO./... x",
        "X X .\nO O .\n. . .\n",
    ],
)
def test_ways_of_writing_a_position_agree(text):
    assert TICTACTOE.position(text).text == "XX./OO./..."


def test_moves_count_from_the_top_left_and_names_from_the_bottom_left():
    start = MNK(4, 3).position()
    assert [start.move_name(move) for move in (0, 3, 8, 11)] == ["a3", "d3", "a1", "d1"]


@pytest.mark.parametrize(
    ("text", "turn", "written"),
    [
        ("OX./.O./... X", 0, "OX./.O./... X"),
        ("OX./.O./...", 0, "OX./.O./... X"),
        ("OX./.../... O", 1, "OX./.../... O"),
        ("OX./.../...", 0, "OX./.../..."),
        (". . . . . . . . X", 1, ".../.../..X"),
    ],
)
def test_side_is_read_from_the_counts_and_written_when_o_began(text, turn, written):
    position = TICTACTOE.position(text)
    assert (position.turn, position.text) == (turn, written)


def test_array_takes_the_side_where_counts_leave_it_open():
    assert TICTACTOE.from_array([0] * 9, turn=1).play("b2").text == ".../.O./... X"


def test_full_board_with_a_line_is_a_win():
    position = TICTACTOE.position()
    for cell in (0, 1, 2, 3, 4, 5, 7, 6, 8):
        position = position.play(cell)
    assert position.winner == 0


def test_full_board_without_a_line_is_a_draw():
    position = TICTACTOE.position("XOX/XOO/OXX")
    assert (position.is_over, position.winner) == (True, None)


def test_drawing_has_coordinates_and_the_result():
    drawing = "3 X X X\n2 O O .\n1 . . .\n  a b c\nX has won"
    assert str(TICTACTOE.position("XXX/OO./...")) == drawing


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("b2 b2", 'move 2 of "b2 b2": cell b2 is taken'),
        ("b2 d1", "move 2 .* cells are a1 to c3"),
        ("a0", "cells are a1 to c3"),
        ("a1 b1 a2 b2 a3 b3", "move 6 .* the game is over: X has won"),
    ],
)
def test_bad_move_is_refused_with_its_place(text, message):
    with pytest.raises(IllegalMoveError, match=message):
        TICTACTOE.position(text)


@pytest.mark.parametrize(
    ("board", "text", "cause"),
    [
        (TICTACTOE, "XX./.../...", "wrong counts"),
        (TICTACTOE, "X../.../... X", "O is to move"),
        (TICTACTOE, "XXX/OOO/...", "two winners"),
        (TICTACTOE, "XXX/OO./O..", "X has a line but did not move last"),
        (TICTACTOE, "XO......", "has 8 cells"),
        (MNK(4, 4), "XXX./OO.O/XXX./OO..", "no single last move"),
        (MNK(6, 2), "XXXXXX/OO.OO. O", "wrong counts"),
        (MNK(7, 2), "XXXXXX./OO.OO.O", "no single last move"),
    ],
)
def test_impossible_board_is_refused_with_the_cause(board, text, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        board.position(text)


def test_exactly_the_5478_reachable_boards_are_accepted_when_x_begins():
    accepted = set()
    for cells in itertools.product((0, 1, 2), repeat=9):
        lead = cells.count(1) - cells.count(2)
        if lead in (0, 1):
            with suppress(InvalidPositionError):
                accepted.add(TICTACTOE.from_array(cells, turn=lead))
    assert len(accepted) == 5478
