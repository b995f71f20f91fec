"""Connect Four's move strings, diagrams and impossible boards."""

import itertools

import numpy as np
import pytest

from zerosum.errors import IllegalMoveError, InvalidPositionError
from zerosum.games import ConnectFour

STANDARD = ConnectFour()


def diagram(*rows):
    """Pad the lowest rows of a standard board with empty ones."""
    return "/".join(["......."] * (6 - len(rows)) + list(rows))


@pytest.mark.parametrize(
    "text",
    [
        "4 4 5 3",
        "4,4,5,3",
        " 4, 4, 5, 3\r\n",
        diagram("...O...", "..OXX.."),
        diagram("...O...", "..OXX..") + " X",
        diagram("...o...", "..oxx..").replace(".", "-").replace("/", ""),
        " ".join(diagram("...O...", "..OXX..")).replace("/", "\r\n"),
    ],
)
def test_ways_of_writing_a_position_agree(text):
    assert STANDARD.position(text) == STANDARD.position("4453")


def test_text_is_the_moves_where_they_are_known():
    position = STANDARD.position("4 4 5").play(2)
    assert position.text == "4453"
    assert STANDARD.from_array(position.to_array()).text == diagram("...O...", "..OXX..")


def test_columns_past_nine_are_letters_in_either_case():
    wide = ConnectFour(35, 2)
    assert wide.position("aXo") == wide.position().play(9).play(32).play(23)
    assert wide.position("xo").text == "xo"


def test_drawing_has_column_names_and_the_side_to_move():
    assert str(ConnectFour(4, 2).position("223")) == ". O . .\n. X X .\n1 2 3 4\nO to move"


def test_finished_game_is_a_valid_position():
    position = STANDARD.position("1122334")
    assert (position.is_over, position.winner, position.legal_moves()) == (True, 0, [])


def test_full_board_with_a_line_is_a_win():
    assert STANDARD.position("211131416572345677654327654322345677654321").winner == 1


def test_line_wraps_only_on_a_cylinder():
    board = diagram("OO....O", "XX...XX")
    assert ConnectFour(cylinder=True).position(board).winner == 0
    assert not STANDARD.position(board).is_over


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1111111", 'move 7 of "1111111": column 1 is full'),
        ("11223344", "move 8 .* the game is over: X has won"),
        ("3302", "move 3 .* columns count from 1"),
        ("448", "move 3 .* columns are 1 to 7"),
        ("4453 2", 'move 1 .* "4453" is not a column'),
    ],
)
def test_bad_move_is_refused_with_its_place(text, message):
    with pytest.raises(IllegalMoveError, match=message):
        STANDARD.position(text)


def test_column_eleven_is_not_read_as_column_one_twice():
    with pytest.raises(IllegalMoveError, match="1 to 9, then letters up to c"):
        ConnectFour(12, 4).position("4 11")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4.45E+11", "spreadsheet"),
        ("4453.0", "spreadsheet"),
        ("4,45e+11", "spreadsheet"),
        ("225257625346224000000", "spreadsheet"),
        (diagram("..X....", "...O..."), "floating stone in column 3$"),
        ("...X.../" + "/".join(["......."] * 5), "upside down"),
        ("/".join(["......"] * 7), "transposed"),
        ("......./...X...", "has 2 rows"),
        (diagram("...X.."), "row 6 from the top has 6 cells"),
        (diagram("...R..."), '"R" is not a cell'),
        (diagram("..XX..."), "wrong counts: X has 2 stones and O has 0"),
        (diagram("...O..."), "wrong counts.*X begins"),
        (diagram("...X...") + " X", "O is to move, not X"),
        (diagram("OOOO...", "XXXX..."), "two winners"),
        (diagram("OOO....", "XXXX..O"), "X has a line but did not move last"),
        (diagram("X.....X", "X..O..X", "X.OOO.X", "X.OOO.X"), "no single last move makes all"),
        (diagram("O......", "X......", "X......", "X......", "XOO...."), "dropped on it"),
        (diagram("XXX....", "OOO...."), "no order of play"),
        (diagram("X......", "X......", "O......", "OX....."), "no order of play"),
    ],
)
def test_impossible_board_is_refused_with_the_cause(text, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        STANDARD.position(text)


@pytest.mark.parametrize(
    ("rearrange", "hint"),
    [
        (np.flipud, "upside down"),
        (np.transpose, "transposed"),
        (lambda board: board.ravel(order="F"), "transposed"),
    ],
)
def test_array_in_another_orientation_gets_a_hint(rearrange, hint):
    with pytest.raises(InvalidPositionError, match=hint):
        STANDARD.from_array(rearrange(STANDARD.position("4453").to_array()))


def test_board_with_too_many_openings_to_try_is_refused_for_want_of_a_last_move():
    # X has a stone more, so X moved last; but every column has an O on top.
    columns = ["XXO", "XO", "XOO", "XOXO", "OXXO", "", "XXOO"] * 3 + ["XXO"]
    rows = ["".join(column.ljust(4, ".")[row] for column in columns) for row in (3, 2, 1, 0)]
    with pytest.raises(InvalidPositionError, match="no order of play"):
        ConnectFour(22, 4, connect=6).position("/".join(rows))


def test_exactly_the_reachable_boards_are_accepted():
    small = ConnectFour(3, 3, connect=3)
    reachable, frontier = set(), {small.position()}
    while frontier:
        reachable |= frontier
        frontier = {p.play(move) for p in frontier for move in p.legal_moves()}

    columns = [
        (0,) * (3 - n) + stones for n in range(4) for stones in itertools.product((1, 2), repeat=n)
    ]
    accepted = set()
    for board in itertools.product(columns, repeat=3):
        try:
            accepted.add(small.from_array(np.transpose(board)))
        except InvalidPositionError:
            continue
    assert accepted == reachable
