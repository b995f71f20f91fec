"""The compiled rules, move by move and by counting, against the plain ones."""

import random

import pytest
from reference.connect4 import ConnectFour
from reference.mnk import MNK
from reference.sampling import long_game
from reference.tree import perft, reachable
from support import play_line, sample, spec_of

import zerosum as zs

# A Connect Four board takes width * (height + 1) bits.
ONE_WORD = [(7, 6), (4, 4), (6, 5), (6, 7), (7, 7), (9, 5), (5, 11), (1, 20), (20, 1)]
FULL_WORD = [(8, 7), (16, 3), (1, 63), (2, 31), (4, 15), (32, 1)]
TWO_WORDS = [(13, 4), (8, 8), (9, 7), (10, 6), (12, 4), (35, 2), (1, 64), (11, 10)]
FULL_TWO_WORDS = [(1, 127), (2, 63), (4, 31), (16, 7), (32, 3)]
CYLINDERS = [(7, 6), (4, 4), (5, 4), (8, 7), (16, 3), (9, 7), (4, 31), (35, 2), (16, 7)]
MNK_GAMES = [
    (3, 3, 3),
    (4, 3, 3),
    (3, 4, 3),
    (4, 4, 4),
    (6, 5, 4),
    (8, 8, 5),
    (16, 4, 4),
    (1, 9, 3),
]

GAMES = [
    *(ConnectFour(*size) for size in ONE_WORD + FULL_WORD + TWO_WORDS + FULL_TWO_WORDS),
    *(ConnectFour(*size, cylinder=True) for size in CYLINDERS),
    *(
        ConnectFour(*size, connect, cylinder)
        for size in [(6, 6), (7, 6), (8, 7), (10, 8)]
        for connect in (3, 5, 6)
        for cylinder in (False, True)
    ),
    ConnectFour(3, 5, connect=3, cylinder=True),
    ConnectFour(2, 63, connect=6),
    ConnectFour(4, 15, connect=6),
    *(MNK(*parameters) for parameters in MNK_GAMES),
]
PERFT_LEAVES = 1500


def assert_same_status(rules, state, position, line):
    moves = rules.moves(state)
    assert sorted(position.legal_moves()) == moves, line
    assert position.winner == rules.winner(state), line
    assert position.is_over == (not moves), line
    assert position.turn == rules.turn(state), line


def affordable_depth(rules, state):
    branching = max(2, len(rules.moves(state)))
    return max(depth for depth in range(1, 12) if branching**depth <= PERFT_LEAVES)


@pytest.mark.parametrize("rules", GAMES, ids=spec_of)
def test_every_move_along_a_game_has_the_reference_result(rules):
    rng = random.Random(rules.spec)
    for _ in range(2):
        _, _, state, position = sample(rules)
        line = long_game(rules, rng)
        for ply, played in enumerate(line):
            for move in rules.moves(state):
                child = rules.play(state, move)
                assert_same_status(rules, child, position.play(move), (*line[:ply], move))
            state, position = rules.play(state, played), position.play(played)
        assert position.to_array().tolist() == rules.rows(state)


@pytest.mark.parametrize("rules", GAMES, ids=spec_of)
def test_perft_counts_what_the_reference_counts(engine, rules):
    line = long_game(rules, random.Random(rules.spec))
    for plies in (0, len(line) // 2, max(0, len(line) - 5)):
        case = sample(rules, line[:plies])
        depth = affordable_depth(rules, case.state)
        assert engine.perft(case.position, depth) == perft(rules, case.state, depth), case


@pytest.mark.parametrize("height", [20, 63, 127])
def test_a_single_column_has_one_game_as_long_as_it_is_high(engine, height):
    start = zs.ConnectFour(width=1, height=height).position()
    assert [engine.perft(start, height), engine.perft(start, height + 1)] == [1, 0]


def test_perft_counts_the_empty_sequence_and_nothing_after_the_end(engine):
    finished = zs.game("connect4").position("1122334")
    assert [engine.perft(finished, depth) for depth in range(3)] == [1, 0, 0]


@pytest.mark.parametrize(
    "rules",
    [MNK(), ConnectFour(3, 4, connect=3), ConnectFour(4, 2, connect=3, cylinder=True)],
    ids=spec_of,
)
def test_a_key_belongs_to_one_position_whatever_the_move_order(rules):
    lines = reachable(rules)
    start = sample(rules).position
    positions = {state: play_line(start, line) for state, line in lines.items()}
    for state, position in positions.items():
        for move in rules.moves(state):
            assert position.play(move).key == positions[rules.play(state, move)].key, lines[state]
    assert len({position.key for position in positions.values()}) == len(lines)


@pytest.mark.parametrize("spec", ["connect4", "connect4:10x6", "connect4:35x2", "mnk:8x8,k=5"])
def test_keys_follow_the_stones_and_their_owners_on_large_boards(spec):
    start = zs.game(spec).position()
    last = max(start.legal_moves())
    key = play_line(start, [0, 1, last, last - 1]).key
    assert play_line(start, [last, last - 1, 0, 1]).key == key
    assert play_line(start, [1, 0, last - 1, last]).key != key
