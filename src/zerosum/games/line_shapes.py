"""Loads the rules that play k in a row on large boards, with their weights.

engine_core/games/gomoku/shapes.pxi says what the shapes and the four matrices of weights are.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from zerosum._core import Rules, load_module, load_rules

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_SIDE = 20

_ROUGH_STRENGTHS = (0, 0, 0, 0, 1, 4, 5, 5, 14, 16, 14, 60, 100)  # From dead to five.


def rough_weights() -> NDArray[np.int16]:
    """Return weights by rule of thumb: strong shapes are good, and better where two cross."""
    strength = np.array(_ROUGH_STRENGTHS)
    pairs = 4 * np.add.outer(strength, strength) + np.minimum.outer(strength, strength) ** 2
    return np.array([2 * pairs, 1.4 * pairs, 2 * pairs, 1.4 * pairs]).astype(np.int16)


def load_shape_rules(width: int, height: int, k: int, exact: bool) -> Rules:
    """Set up the compiled rules, which fill their tables in memory that is lent to them."""
    tables = np.zeros(load_module("gomoku").TABLE_BYTES // 8 + 1, np.uint64)
    return load_rules("gomoku", (width, height, k, exact, rough_weights(), tables))
