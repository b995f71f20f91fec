"""Seeded lines of play to test on."""

import random

from reference.rules import Rules

Line = tuple[int, ...]

STEPS_PER_PLY = 4  # backtracking seldom repairs an early mistake: starting again is quicker
ATTEMPTS = 2000


def long_game(rules: Rules, rng: random.Random) -> Line:
    """A whole random game in which neither player ends it while there is another move."""
    state, line = rules.start(), []
    while moves := rules.moves(state):
        rng.shuffle(moves)
        move = next((move for move in moves if rules.moves(rules.play(state, move))), moves[0])
        state = rules.play(state, move)
        line.append(move)
    return tuple(line)


def quiet_line(rules: Rules, plies: int, rng: random.Random) -> Line:
    """A random line after which the game is not over and the side to move cannot win at once.

    Plain random play leaves so many wins lying about that its late positions need no search.
    """
    for _ in range(ATTEMPTS):
        line = _attempt_quiet_line(rules, plies, rng)
        if line is not None:
            return line
    raise RuntimeError(f"found no quiet line of {plies} plies in {rules.spec}")


def _attempt_quiet_line(rules, plies, rng):
    stack = [(rules.start(), ())]
    for _ in range(STEPS_PER_PLY * (plies + 1)):
        while stack and not _is_quiet(rules, stack[-1][0]):
            stack.pop()
        if not stack:
            break
        state, line = stack.pop()
        if len(line) == plies:
            return line
        moves = rules.moves(state)
        rng.shuffle(moves)
        stack += [(rules.play(state, move), (*line, move)) for move in moves]
    return None


def _is_quiet(rules, state):
    moves = rules.moves(state)
    return bool(moves) and all(rules.winner(rules.play(state, move)) is None for move in moves)
