"""A stored pattern's claim holds for other positions that match it."""

import random
from itertools import islice

import pytest
from reference.connect4 import ConnectFour
from stored_patterns import Prover, quiet_state, secures, seems_refuted, trials

import zerosum as zs
from zerosum._core import load_module

BOARDS = [
    ("connect4_bytes", ConnectFour(7, 6)),
    ("connect4_bytes", ConnectFour(5, 7)),
    ("connect4_word", ConnectFour(9, 4)),
    ("connect4_word", ConnectFour(5, 5, cylinder=True)),
    ("connect4_word", ConnectFour(6, 4, cylinder=True)),
    ("connect4_word", ConnectFour(6, 5, connect=5)),
    ("connect4_wide_bytes", ConnectFour(7, 5)),
    ("connect4_tall", ConnectFour(5, 9)),
    ("connect4_wide", ConnectFour(5, 6)),
    ("connect4_wide", ConnectFour(5, 4, cylinder=True)),
]


@pytest.mark.parametrize(("module", "rules"), BOARDS, ids=lambda each: getattr(each, "spec", each))
def test_matching_positions_have_the_claimed_bound(module, rules):
    prover = Prover(load_module(module), rules)
    for pattern, state in islice(trials(prover, 13, seed=1), 60):
        assert secures(rules, state, pattern.claimant, pattern.value), (pattern, state)
    for pattern, state in islice(trials(prover, 16, seed=2), 500):
        assert not seems_refuted(prover, pattern, state), (pattern, state)


@pytest.mark.parametrize(
    "size",
    [
        "16x7",
        "15x7",
        "11x10",
        "8x8",
        "8x12",
        "8x15",
        "5x15",
        "8x7,cylinder",
        "11x10,connect=3,cylinder",
        "3x41,connect=3,cylinder",
    ],
)
def test_boards_with_the_most_lines_have_the_values_of_exact_keys(size):
    """Each position is a few plies from a win, which is all that exact keys can prove here."""
    game, rng = zs.game(f"connect4:{size}"), random.Random(size)
    rules = ConnectFour(game.width, game.height, game.connect, game.cylinder)
    solved = 0
    while solved < 5:
        stones = rng.randrange(4, 8 if game.connect == 3 else 30)
        state = quiet_state(rules, game.width * game.height - stones, rng)
        position = game.from_array(rules.rows(state))
        if (found := zs.search(position, 7, selective=False)).plies_to_end:
            ours, plain = (zs.solve(position, game_bounds=on) for on in (True, False))
            assert ours.plies_to_end == plain.plies_to_end == found.plies_to_end, position.text
            solved += 1
