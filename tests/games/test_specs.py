"""Specs, and games as values."""

import dataclasses
import pickle

import numpy as np
import pytest

from zerosum.errors import InvalidGameError
from zerosum.games import MNK, ConnectFour, game, game_classes

EXAMPLES = [spec for cls in game_classes() for spec in cls.examples]


@pytest.mark.parametrize(
    ("spec", "expected", "canonical"),
    [
        ("connect4", ConnectFour(), "connect4"),
        ("connect4:7x6,connect=4", ConnectFour(), "connect4"),
        (" Connect4: 6X5 ", ConnectFour(width=6, height=5), "connect4:6x5"),
        ("connect4:connect=3,5x4", ConnectFour(5, 4, 3), "connect4:5x4,connect=3"),
        ("connect4:cylinder", ConnectFour(cylinder=True), "connect4:7x6,cylinder"),
        ("connect4:16x7", ConnectFour(16, 7), "connect4:16x7"),
        ("mnk:3x3,k=3", MNK(), "tictactoe"),
        ("mnk:4x3", MNK(width=4, height=3, k=3), "mnk:4x3,k=3"),
    ],
)
def test_spec_names_a_game_and_has_one_canonical_form(spec, expected, canonical):
    assert game(spec) == expected
    assert hash(game(spec)) == hash(expected)
    assert game(spec).spec == canonical


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("chess", "unknown game .*connect4.*tictactoe"),
        ("", "unknown game"),
        ("connect4:6by5", 'unexpected option "6by5"; connect4 takes WIDTHxHEIGHT'),
        ("connect4:6x5,7x6", 'unexpected option "7x6"'),
        ("connect4:connect=3,connect=4", "given twice"),
        ("connect4:connect", "needs a value"),
        ("connect4:connect=four", "whole number"),
        ("connect4:cylinder=no", "takes no value"),
        ("connect4:0x6", "width must be from 1 to 35"),
        ("connect4:36x2", "width must be from 1 to 35"),
        ("connect4:12x10", "is 132, and the limit is 128"),
        ("connect4:connect=7", "connect must be from 3 to 6"),
        ("connect4:3x4,cylinder", "at least 4 wide"),
        ("tictactoe:4x4", "takes no options"),
        ("mnk:26x26", "too large"),
        ("mnk:3x3,k=4", "does not fit"),
    ],
)
def test_bad_spec_is_refused_with_the_cause(spec, cause):
    with pytest.raises(InvalidGameError, match=cause):
        game(spec)


@pytest.mark.parametrize("width", [6.0, "6", True, None])
def test_parameter_must_be_a_whole_number(width):
    with pytest.raises(InvalidGameError, match="width must be a whole number"):
        ConnectFour(width=width)


def test_numpy_parameters_become_plain_ints():
    board = ConnectFour(np.int8(35), np.int8(2))
    assert type(board.width) is int
    assert board.position("z").move_name(34) == "z"


def test_game_is_immutable():
    with pytest.raises(dataclasses.FrozenInstanceError):
        game("connect4").width = 9


@pytest.mark.parametrize("spec", EXAMPLES)
def test_game_pickles_after_loading_its_rules(spec):
    original = game(spec)
    moves = original.position().legal_moves()
    copy = pickle.loads(pickle.dumps(original))
    assert copy == original
    assert copy.position().legal_moves() == moves
