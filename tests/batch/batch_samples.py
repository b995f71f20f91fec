"""Random positions for the tests of batches."""

import functools
import random

import zerosum as zs


@functools.cache
def late_positions(spec, plies, count=12):
    """Positions after about so many random moves that avoid ending the game, and one finished."""
    rng, found = random.Random(spec), []
    while len(found) < count:
        position = zs.game(spec).position()
        for _ in range(plies + len(found) % 2):
            children = [position.play(move) for move in position.legal_moves()]
            if not (ongoing := [child for child in children if not child.is_over]):
                break
            position = rng.choice(ongoing)
        else:
            found.append(position)
    while not position.is_over:
        position = position.play(rng.choice(position.legal_moves()))
    return [*found, position]


def as_row(by_move, width):
    return [by_move.get(move) for move in range(width)]
