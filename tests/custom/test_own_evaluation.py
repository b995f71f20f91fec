"""`evaluation=` replaces a built-in game's evaluation."""

import functools
import pickle

import numpy as np
import pytest
from own_games import TicTacToe
from support import fingerprint, guarded

import zerosum as zs

POSITIONS = [("connect4", "4453"), ("connect4:9x7", "55"), ("mnk:4x4,k=4", "b2"), ("othello", "f5")]


def on_the_left(board, turn):
    score = 0
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if board[row, column]:
                score += (row - 3 * column) * (1 if board[row, column] == turn + 1 else -1)
    return score


def in_python(position):
    return on_the_left(position.to_array(), position.turn)


def minimax(position, depth, leaf):
    if depth == 0:
        return leaf(position)
    return max(-minimax(position.play(move), depth - 1, leaf) for move in position.legal_moves())


@functools.cache
def compiled():
    return pytest.importorskip("numba").njit(on_the_left)


@pytest.mark.parametrize(("spec", "text"), POSITIONS)
@pytest.mark.parametrize("depth", [0, 1, 2])
def test_leaves_are_scored_by_the_function(spec, text, depth):
    position = zs.game(spec).position(text)
    found = zs.search(position, depth, evaluation=in_python, selective=False)
    assert found.score == minimax(position, depth, in_python)
    assert zs.search(position, depth, evaluation="zero").score == 0


def test_the_games_own_evaluation_as_a_function_changes_nothing():
    position = zs.game("connect4").position("4453")
    own, given = zs.search(position, 7), zs.search(position, 7, evaluation=zs.evaluate)
    assert fingerprint(own) == fingerprint(given)


def test_a_numba_function_gives_the_same_search_as_a_python_one():
    position = zs.game("connect4").position("4453")
    found = [zs.search(position, 5, evaluation=each) for each in (in_python, compiled())]
    assert fingerprint(found[0]) == fingerprint(found[1])


def test_what_a_numba_function_raises_reaches_the_caller():
    faulty = pytest.importorskip("numba").njit(lambda board, turn: 1 // (board[3, 3] - 1))
    with pytest.raises(ZeroDivisionError):
        guarded(zs.search, zs.game("connect4").position(), 40, evaluation=faulty, book=False)


@pytest.mark.parametrize("threads", [1, 2])
def test_an_exception_leaves_the_engine_usable(threads):
    engine = zs.Engine(1, threads, evaluation=lambda position: 1 // (position.ply - 4), book=False)
    start = zs.game("connect4").position()
    with pytest.raises(ZeroDivisionError):
        guarded(engine.search, start, 40)
    assert engine.search(start, 1).score == 1
    assert engine.solve(zs.game("connect4").position("445533")).value == 18


def test_bad_evaluations_are_refused():
    start = zs.game("connect4").position()
    with pytest.raises(TypeError, match='"zero" or a function'):
        zs.Engine(1, evaluation=np.zeros(3))
    with pytest.raises(ValueError, match="scale and round"):
        zs.search(start, 2, evaluation=lambda position: 0.5)
    with pytest.raises(TypeError, match="give your rules an evaluate"):
        zs.search(zs.CustomGame(TicTacToe).position(), 2, evaluation=in_python)


def test_an_engine_keeps_its_evaluation_through_pickling():
    assert pickle.loads(pickle.dumps(zs.Engine(1, evaluation=0))).settings.evaluation == "zero"
