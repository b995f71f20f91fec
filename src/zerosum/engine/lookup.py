"""Exact scores that take no search."""

from zerosum.engine import scores
from zerosum.engine.call import Call
from zerosum.games import Position


def exact_score(call: Call, position: Position) -> int | None:
    """Return the score of a finished game, or one that is stored, or else None."""
    return scores.final(position)
