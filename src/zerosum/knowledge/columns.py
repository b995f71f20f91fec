"""The rearrangements of a Connect Four board's columns that leave its value alone."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import TypeAlias

from zerosum.games import ConnectFour

# For each column of the rearranged board, the column of the original that it shows.
Columns: TypeAlias = tuple[int, ...]
_Shuffle: TypeAlias = Callable[[bytes], tuple[int, ...]]


def normal_form(game: ConnectFour, record: bytes) -> tuple[bytes, Columns]:
    """Return the one record that stands for a board, its mirror image and their rotations."""
    return max((bytes(shuffle(record)), columns) for shuffle, columns in _symmetries(game))


@lru_cache(maxsize=16)
def _symmetries(game: ConnectFour) -> list[tuple[_Shuffle, Columns]]:
    width = game.width
    found: list[tuple[_Shuffle, Columns]] = []
    for shift in range(width if game.cylinder else 1):
        rotated = tuple((column + shift) % width for column in range(width))
        for columns in rotated, rotated[::-1]:
            cells = (1 + row * width + column for row in range(game.height) for column in columns)
            found.append((itemgetter(0, *cells), columns))
    return found
