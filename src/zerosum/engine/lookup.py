"""Exact scores that take no search."""

from zerosum.engine import scores
from zerosum.engine.call import Call
from zerosum.games import Position
from zerosum.knowledge.book import BookFile, Entry, shipped_book


def exact_score(call: Call, position: Position) -> int | None:
    """Return the score of a finished game, or one that is stored, or else None."""
    entry = _in_book(call, position)
    return scores.final(position) if entry is None else entry.score


def best_move(call: Call, position: Position) -> int | None:
    """Return a stored move that attains the position's exact score, or else None."""
    entry = _in_book(call, position)
    return None if entry is None else entry.move


def _in_book(call: Call, position: Position) -> Entry | None:
    choice: bool | BookFile = call.settings.book
    book = shipped_book(position.game) if choice is True else choice
    return book.find(position) if isinstance(book, BookFile) else None
