"""The Kalah of kalah.py over an array, compiled by Numba.

Cells 0-5 are the first player's pits and 6 their store; 7-12 and 13 are the second player's.
Cell 14 is the side to move.
"""

import numpy as np
from numba import njit

import zerosum as zs

PITS, SEEDS = 6, 4
CELLS = TURN = 2 * PITS + 2


@njit
def store_of(player):
    return player * (PITS + 1) + PITS


@njit
def earns_a_turn(state, pit):
    return pit + state[pit] == store_of(state[TURN])


class Kalah:
    @staticmethod
    def start():
        return np.array(([SEEDS] * PITS + [0]) * 2 + [0], np.int64)

    @staticmethod
    def turn(state):
        return state[TURN]

    @staticmethod
    def moves(state):
        store = store_of(state[TURN])
        for pit in range(store - PITS, store):
            if state[pit]:
                yield pit

    @staticmethod
    def play(state, pit):
        """The array is a copy, to be changed in place."""
        store, their_store = store_of(state[TURN]), store_of(1 - state[TURN])
        seeds, state[pit] = state[pit], 0
        while seeds:
            pit = pit + 1 if pit + 1 < CELLS else 0
            if pit != their_store:
                state[pit] += 1
                seeds -= 1
        opposite = 2 * PITS - pit
        if store - PITS <= pit < store and state[pit] == 1 and state[opposite]:
            state[store] += 1 + state[opposite]
            state[pit] = state[opposite] = 0
        if pit != store:
            state[TURN] ^= 1

    @staticmethod
    def result(state):
        first = second = 0
        for pit in range(PITS):
            first += state[pit]
            second += state[PITS + 1 + pit]
        if first and second:
            return None
        lead = first + state[store_of(0)] - second - state[store_of(1)]
        return -lead if state[TURN] else lead

    @staticmethod
    def evaluate(state):
        return state[store_of(state[TURN])] - state[store_of(1 - state[TURN])]

    @staticmethod
    def rank(state, pit):
        return pit + 100 * earns_a_turn(state, pit)

    is_noisy = staticmethod(earns_a_turn)


if __name__ == "__main__":
    game = zs.CustomGame(Kalah(), jit=True)
    best = zs.search(game.position(), depth=14)
    print(f"pit {best.move} scores {best.score}; {best.nps:,.0f} nodes/s")
