"""The network's rows, made of shared parts so that a rare line learns from the common ones.

While it is trained, a line's row is a sum of *factors*: one for what each window of five and of six
cells holds, one for the stones that each window of five counts, one for each player's view of the
line, and one for the very line. Mirror images have the same factors.
"""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from zerosum._core import load_module
from zerosum.games.gomoku.network import HALF, OFF_BOARD, RADIUS, WIDTH, line_digits, swapped_lines
from zerosum.training.regression import Array

# In each row. A cell that sees no stone has no features, so the size of the board does not count.
_THRESHOLD = 0.25

_study = load_module("gomoku_study")


def gather(table: Array, indices: Array) -> Array:
    sums = np.empty((len(indices), WIDTH), np.float32)
    _study.gather(table, indices, sums)
    return sums


def scatter(table: Array, indices: Array, amounts: Array) -> None:
    _study.scatter(table, indices, amounts)


def _keys(digits: Array) -> Iterator[Array]:
    """Yield each kind of factor, as a row of numbers for each line."""
    for length in (5, 6):
        windows = sliding_window_view(digits, length, axis=1)
        yield windows @ 4 ** np.arange(length) * 8 + np.arange(windows.shape[1])
    counts = sliding_window_view(np.array([0, 1, 6, 36])[digits], 5, axis=1).sum(axis=2)
    yield 4 * counts + digits[:, RADIUS, None]
    for view in ([0, 1, 2, 2], [0, 1, 2, 1], [0, 1, 2, 3]):
        yield np.array(view)[digits] @ 4 ** np.arange(2 * RADIUS + 1)[:, None]


class Factors:
    def __init__(self) -> None:
        digits = line_digits().astype(np.int64)
        self.count, columns = 0, []
        for keys, mirrored in zip(_keys(digits), _keys(digits[:, ::-1]), strict=True):
            kinds, indices = np.unique(np.minimum(keys, mirrored[:, ::-1]), return_inverse=True)
            columns.append(self.count + indices.reshape(keys.shape))
            self.count += len(kinds)
        self._indices = np.hstack(columns).astype(np.uint16)
        self._has_stones = (digits % OFF_BOARD).any(axis=1, keepdims=True)

    def rows(self, factors: Array) -> Array:
        """Return both halves of each line's row."""
        half = gather(np.hstack([factors, factors]), self._indices)[:, :HALF]
        half = half * self._has_stones - np.float32(_THRESHOLD)
        return np.hstack([half, half[swapped_lines()]])

    def slopes(self, by_row: Array) -> Array:
        """Turn the slopes of a loss by the rows into those by the factors."""
        half = (by_row[:, :HALF] + by_row[swapped_lines(), HALF:]) * self._has_stones
        totals = np.zeros((self.count, WIDTH), np.float32)
        scatter(totals, self._indices, np.hstack([half, half]))
        return totals[:, :HALF]
