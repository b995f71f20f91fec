"""What holds for the positions of every game."""

import pickle
import random

import numpy as np
import pytest

from zerosum.errors import IllegalMoveError, InvalidPositionError
from zerosum.games import Position, game, game_classes

EXAMPLES = [spec for cls in game_classes() for spec in cls.examples]
ODD_BOARDS = [
    "connect4:8x8",
    "connect4:35x2",
    "connect4:34x1",
    "connect4:1x6",
    "connect4:4x4,cylinder",
    "connect4:9x7,connect=6",
    "mnk:8x8,k=5",
    "mnk:26x1",
    "mnk:2x12",
]


def random_positions(spec, games=4):
    chooser = random.Random(spec)
    for _ in range(games):
        position = game(spec).position()
        yield position
        while not position.is_over:
            position = position.play(chooser.choice(position.legal_moves()))
            yield position


@pytest.mark.parametrize("spec", EXAMPLES + ODD_BOARDS)
def test_text_and_pickle_read_back_throughout_a_game(spec):
    for position in random_positions(spec):
        assert position.game.position(position.text) == position
        assert pickle.loads(pickle.dumps(position)) == position


@pytest.mark.parametrize("spec", ["connect4", "connect4:cylinder", "tictactoe", *ODD_BOARDS])
def test_every_board_reached_by_play_is_accepted_as_array_and_diagram(spec):
    for position in random_positions(spec):
        from_array = position.game.from_array(position.to_array())
        assert from_array == position
        assert position.game.position(from_array.text) == position


@pytest.mark.parametrize("spec", EXAMPLES + ODD_BOARDS)
def test_a_move_and_its_name_lead_to_the_same_position(spec):
    for position in random_positions(spec, games=1):
        for move in position.legal_moves():
            assert position.play(position.move_name(move)) == position.play(move)


@pytest.mark.parametrize("spec", EXAMPLES)
@pytest.mark.parametrize("move", [-1, 2**31, 2**80, 1.0, None, "", "??"])
def test_what_is_no_move_is_refused(spec, move):
    with pytest.raises(IllegalMoveError):
        game(spec).position().play(move)


def test_move_order_does_not_matter_to_equality():
    one, other = game("connect4").position("1234"), game("connect4").position("3412")
    assert one == other
    assert one.key == other.key
    assert len({one, other, one.play(0)}) == 2


def test_same_board_in_another_game_is_another_position():
    assert game("connect4").position("44") != game("connect4:cylinder").position("44")


def test_position_is_immutable():
    position = game("connect4").position("4")
    position.to_array()[:] = 2
    position.play(np.int64(3))
    with pytest.raises(AttributeError):
        position.turn = 0
    assert position == game("connect4").position("4")


def test_position_cannot_be_made_without_validation():
    with pytest.raises(TypeError, match=r"game\.position"):
        Position()


def test_damaged_pickle_is_validated():
    stored = pickle.dumps(game("connect4").position("1111112"))
    with pytest.raises(IllegalMoveError, match="column 1 is full"):
        pickle.loads(stored.replace(b"1111112", b"1111111"))


def test_line_names_names_each_move_in_turn():
    assert game("tictactoe").position().line_names((4, 0, 8)) == ["b2", "a3", "c1"]


BOARD = np.array([[1, 1, 0], [2, 0, 0], [0, 0, 0]])


@pytest.mark.parametrize(
    "board",
    [
        BOARD.tolist(),
        BOARD.ravel(),
        BOARD.astype(np.float32),
        BOARD.astype(np.uint64),
        np.asfortranarray(BOARD),
        np.repeat(BOARD, 2, axis=1)[:, ::2],
        np.where(BOARD == 2, -1, BOARD),
    ],
)
def test_arrays_of_any_type_and_layout_are_read(board):
    position = game("tictactoe").from_array(board)
    assert position.text == "XX./O../..."
    assert position.to_array().dtype == np.int8


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([0] * 8, r"shape \(8,\), not \(3, 3\)"),
        ([[0, 0, 0], [0]], "differ in length"),
        (list("X........"), "holds numbers"),
        (None, "holds numbers"),
        ([257] + [0] * 8, "holds 257"),
        ([0.5] + [0] * 8, "holds 0.5"),
        ([np.nan] + [0] * 8, "holds nan"),
        ([1, 1, 2, -1] + [0] * 5, "both 2 and -1"),
    ],
)
def test_bad_array_is_refused_with_the_cause(board, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        game("tictactoe").from_array(board)


def test_turn_is_zero_or_one():
    with pytest.raises(InvalidPositionError, match="turn is 0"):
        game("tictactoe").from_array(BOARD, turn=2)


def test_ply_counts_the_stones_of_a_diagram():
    assert [game("tictactoe").position(text).ply for text in ("", "XX./O../...")] == [0, 3]
