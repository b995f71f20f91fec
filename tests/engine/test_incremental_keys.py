"""The key that the search updates move by move is the one worked out from the whole position."""

import random

import pytest

import zerosum as zs

SPECS = ["connect4", "connect4:9x7", "mnk:6x6,k=4", "gomoku:9x9", "morris", "tictactwo", "nim"]
MORE_SPECS = ["othello", "connect4:8x8", "connect4:popout", "connect4:misere"]


@pytest.mark.parametrize("spec", [*SPECS, *MORE_SPECS])
def test_a_move_updates_the_key_to_that_of_the_child(spec):
    game, rng = zs.game(spec), random.Random(spec)
    for _ in range(10):
        position = game.position()
        while not position.is_over and position.ply < 100:
            move = rng.choice(position.legal_moves())
            child = position.play(move)
            assert game.core.key_after(position.record, move) == child.key, (position, move)
            position = child


@pytest.mark.parametrize(
    ("size", "key"),
    [("8x8", 246576627171280036), ("7x9", 17090902228457992075), ("5x14", 9236971956860708307)],
)
def test_tall_boards_keep_the_keys_that_users_have_stored(size, key):
    assert zs.game(f"connect4:{size}").position("5141").key == key
