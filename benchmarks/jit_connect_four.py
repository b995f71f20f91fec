"""Compares Connect Four written for Numba with the built-in game, in nodes a second.

    python benchmarks/jit_connect_four.py

The rules, the evaluation and the order of moves are those of engine_core/games/connect4, without
its vector lanes, its pruning of losing moves or its quiescence: so `selective` is off for both.
"""

import time

import numpy as np
from numba import njit
from numba.extending import intrinsic

import zerosum as zs

# A byte a column, bottom cell first.
BOTTOM = sum(1 << 8 * column for column in range(7))
CELLS = BOTTOM * 0b111111
ODD_ROWS = BOTTOM * 0b010101
QUARTER = ((3, 4, 5), (4, 6, 8), (5, 8, 11), (7, 10, 13))
LINES_THROUGH = tuple(
    QUARTER[min(column, 6 - column)][min(row, 5 - row)] if row < 6 else 0
    for column in range(7)
    for row in range(8)
)
WEIGHTS = np.array(LINES_THROUGH)
US, THEM, OUR_THREATS, THEIR_THREATS, LEAD, TURN, LOST = range(7)


@intrinsic
def count_bits(context, bits):
    return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@njit
def threats_of(stones, empty):
    found = (stones << 1) & (stones << 2) & (stones << 3)
    for step in (7, 8, 9):
        before = (stones << step) & (stones << 2 * step)
        after = (stones >> step) & (stones >> 2 * step)
        found |= before & ((stones << 3 * step) | (stones >> step))
        found |= after & ((stones >> 3 * step) | (stones << step))
    return found & empty


@njit
def landing_cell(state, column):
    return ((state[US] | state[THEM]) + BOTTOM) & (0b111111 << 8 * column)


class ConnectFour:
    @staticmethod
    def start():
        return (0,) * 7

    @staticmethod
    def turn(state):
        return state[TURN]

    @staticmethod
    def moves(state):
        for column in range(7):
            if landing_cell(state, column):
                yield column

    @staticmethod
    def play(state, column):
        cell = landing_cell(state, column)
        stones = state[US] | cell
        empty = CELLS ^ stones ^ state[THEM]
        return (
            state[THEM],
            stones,
            state[THEIR_THREATS] & empty,
            threats_of(stones, empty),
            -state[LEAD] - WEIGHTS[count_bits(cell - 1)],
            state[TURN] ^ 1,
            state[OUR_THREATS] & cell,
        )

    @staticmethod
    def result(state):
        if state[LOST]:
            return -1
        return 0 if state[US] | state[THEM] == CELLS else None

    @staticmethod
    def key(state):
        return state[US] + (state[US] | state[THEM])

    @staticmethod
    def evaluate(state):
        rows = CELLS ^ ODD_ROWS if state[TURN] else ODD_ROWS
        ours = state[OUR_THREATS] & ~(state[THEIR_THREATS] << 1)
        theirs = state[THEIR_THREATS] & ~(state[OUR_THREATS] << 1)
        return (
            state[LEAD]
            + 8 * (count_bits(ours) - count_bits(theirs))
            + 16 * (count_bits(ours & rows) - count_bits(theirs & ~rows))
        )

    @staticmethod
    def rank(state, column):
        cell = landing_cell(state, column)
        if cell & (state[OUR_THREATS] | state[THEIR_THREATS]):
            return 1000 if cell & state[OUR_THREATS] else 900
        if cell << 1 & state[THEIR_THREATS]:
            return -1000
        empty = CELLS ^ state[US] ^ state[THEM] ^ cell
        threats = threats_of(state[US] | cell, empty) & ~(state[THEIR_THREATS] << 1 | cell << 1)
        rows = CELLS ^ ODD_ROWS if state[TURN] else ODD_ROWS
        points = 8 * count_bits(threats) + 16 * count_bits(threats & rows)
        return points + WEIGHTS[count_bits(cell - 1)]


def main(depth=14, rounds=5):
    games = {"built-in": zs.game("connect4"), "Numba": zs.CustomGame(ConnectFour(), jit=True)}
    assert len({zs.perft(game.position(), 8) for game in games.values()}) == 1
    speeds = dict.fromkeys(games, 0.0)
    for _ in range(rounds):
        for name, game in games.items():
            started = time.thread_time()
            found = zs.search(game.position(), depth, selective=False, book=False)
            speeds[name] = max(speeds[name], found.nodes / (time.thread_time() - started))
            if _ == 0:
                print(f"{name}: score {found.score}, {found.nodes:,} nodes")
    for name, speed in speeds.items():
        print(f"{name}: {speed / 1e6:.1f} M nodes/s, {speed / speeds['built-in']:.0%}")


if __name__ == "__main__":
    main()
