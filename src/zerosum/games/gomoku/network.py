"""The network that judges five in a row, as data: its lines, its file, and its compiled form.

engine_core/games/gomoku/network.pxi says what it computes. Half of a cell's features see the board
as the side to move does, and half as the other side. Both halves have the same weights.
"""

from __future__ import annotations

import io
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from zerosum.errors import InvalidFileError
from zerosum.games.weight_archives import read_archive

FORMAT_VERSION = 1
PATH = Path(__file__).parent / "data" / "gomoku-network.npz"
LINE_LENGTH = 5

RADIUS, LINES, WIDTH = 4, 43_923, 32
HALF = WIDTH // 2
OFF_BOARD = 3  # The other digits are 0 for an empty cell, 1 for one's own stone and 2.
UNIT, WEIGHT_UNIT = 64, 1024  # What stands for 1 in a feature, and in a layer's weight.
LIMIT = 2000  # for any number in the file, so that no sum overflows

Bytes: TypeAlias = NDArray[np.uint8]


class Network(NamedTuple):
    """In the file's units, or in plain ones while it is trained. A layer has a row for a unit."""

    rows: NDArray[Any]
    first: NDArray[Any]
    second: NDArray[Any]
    ranking: NDArray[Any]
    scoring: NDArray[Any]
    biases: NDArray[Any]  # of the three layers


SHAPES: list[tuple[int, ...]] = [(LINES, HALF), *[(WIDTH, WIDTH)] * 3, (WIDTH,), (3, WIDTH)]
UNITS = UNIT, *[WEIGHT_UNIT] * 4, UNIT


def _kinds() -> list[tuple[int, int]]:
    """The cells that a line has before the seeing one, and in all."""
    return [(before, before + 1 + after) for before, after in product(range(RADIUS + 1), repeat=2)]


def line_digits() -> Bytes:
    """Return the cells of each line, with the seeing one in the middle."""
    parts = []
    for before, length in _kinds():
        part = np.full((3**length, 2 * RADIUS + 1), OFF_BOARD, np.uint8)
        digits = np.indices((3,) * length, np.uint8).reshape(length, -1)
        part[:, RADIUS - before :][:, :length] = digits[::-1].T
        parts.append(part)
    return np.concatenate(parts)


@cache
def swapped_lines() -> NDArray[np.intp]:
    """Return the number of each line with the colours swapped."""
    start, parts = 0, []
    for _, length in _kinds():
        numbers = np.arange(3**length).reshape((3,) * length)
        parts.append(start + numbers[np.ix_(*[[0, 2, 1]] * length)].ravel())
        start += 3**length
    return np.concatenate(parts)


def encode(network: Network) -> bytes:
    """Return a file's content."""
    file = io.BytesIO()
    np.savez_compressed(file, version=FORMAT_VERSION, **network._asdict())
    return file.getvalue()


def read(path: Path) -> Network:
    shapes = dict(zip(Network._fields, SHAPES, strict=True))
    arrays = read_archive(path, FORMAT_VERSION, shapes, "Gomoku's network")
    if any(each.min() < -LIMIT or each.max() > LIMIT for each in arrays):
        raise InvalidFileError(f"{path} has weights that are further than {LIMIT} from 0")
    return Network(*arrays)


def compiled(network: Network) -> Bytes:
    """Return the struct `Network`, starting on a cache line as each of its rows then does."""
    parts = [np.hstack([network.rows, network.rows[swapped_lines()]])]
    for turn in (0, 1):  # The engine's first half is the first player's, whoever is to move.
        features = np.roll(np.arange(WIDTH), turn * HALF)
        biases = WEIGHT_UNIT * network.biases.astype(np.int32) + WEIGHT_UNIT // 2
        parts += [network.first[:, features], biases[0], network.second, biases[1]]
        parts += [network.ranking[features], biases[2, features], network.scoring]
    content = [part.ravel().view(np.uint8) for part in parts]
    size = sum(map(len, content))
    memory = np.empty(size + 64, np.uint8)
    return np.concatenate(content, out=memory[-memory.ctypes.data % 64 :][:size])


@cache
def installed() -> Bytes:
    return compiled(read(PATH))
