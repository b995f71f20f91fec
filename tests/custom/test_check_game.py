"""The checker finds each of the usual mistakes, and none in sound rules."""

import random

import pytest
from own_games import InPlaceTicTacToe, TicTacToe

import zerosum as zs

from kalah import Kalah  # isort: skip


class KeyedKalah(Kalah):
    def key(self, state):
        return state.cells


class Mutating(InPlaceTicTacToe):
    undo = None

    def play(self, board, move):
        super().play(board, move)
        return board


class Scribbling(InPlaceTicTacToe):
    def evaluate(self, board):
        board.reverse()
        return 0


class Forgetful(InPlaceTicTacToe):
    def undo(self, board, move):
        board[0] = "."


class RandomKey(TicTacToe):
    def key(self, board):
        return board, random.random()


class AddressKey(InPlaceTicTacToe):
    def key(self, board):
        return id(board)


class WeakKey(TicTacToe):
    def key(self, board):
        return board[:6]


class Twice(TicTacToe):
    def moves(self, board):
        return 2 * super().moves(board)


class Negated(Kalah):
    def evaluate(self, state):
        return -super().evaluate(state)


class AlwaysForTheFirst(Kalah):
    def evaluate(self, state):
        return super().evaluate(state._replace(turn=0))


@pytest.mark.parametrize("rules", [TicTacToe(), InPlaceTicTacToe(), KeyedKalah(3, 2)])
def test_sound_rules_pass(rules):
    report = zs.check_game(rules, games=40)
    assert report, str(report)
    assert report.positions > 200


@pytest.mark.parametrize(
    ("rules", "kind", "words"),
    [
        (Mutating(), "mutated state", "play()"),
        (Scribbling(), "mutated state", "evaluate()"),
        (Forgetful(), "wrong undo", "undo()"),
        (RandomKey(), "unstable key", "two copies"),
        (AddressKey(), "unstable key", "two copies"),
        (WeakKey(), "colliding key", "one key"),
        (Twice(), "repeated move", "twice"),
        (Negated(3, 3), "wrong side", "the opponent"),
        (AlwaysForTheFirst(3, 3), "wrong side", "player 0"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_mistake_is_reported(rules, kind, words):
    report = zs.check_game(rules, games=100 if kind == "wrong side" else 10)
    assert not report
    assert [finding.kind for finding in report.findings] == [kind]
    assert words in str(report)
