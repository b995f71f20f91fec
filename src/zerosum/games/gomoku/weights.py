"""The rules that play k in a row on large boards, and their weights.

engine_core/games/gomoku/shapes.pxi says what the shapes and the four matrices of weights are.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from zerosum._core import Rules, load_module, load_rules
from zerosum.games.gomoku import network
from zerosum.games.gomoku.network import Bytes
from zerosum.games.weight_tables import read_tables

MAX_SIDE = 20
SHAPES = 13
FIGURES = ("moving", "waiting", "attack", "defence")
WEIGHTS_PATH = Path(__file__).parent / "data" / "gomoku-weights.json"


@cache
def trained_weights() -> NDArray[np.int16]:
    """Return the weights that come with the package."""
    return read_tables(WEIGHTS_PATH, FIGURES, (SHAPES, SHAPES))


def load_shape_rules(
    width: int, height: int, k: int, exact: bool, weights: NDArray[np.int16] | None = None
) -> Rules:
    """Set up the compiled rules as they are installed, or to go by these weights alone."""
    if weights is None:
        judge = network.installed() if k == network.LINE_LENGTH else None
        return load_judged_rules(width, height, k, exact, trained_weights(), judge)
    return load_judged_rules(width, height, k, exact, np.ascontiguousarray(weights, np.int16), None)


def load_judged_rules(
    width: int, height: int, k: int, exact: bool, weights: NDArray[np.int16], judge: Bytes | None
) -> Rules:
    """Set up the compiled rules, with a compiled network or without."""
    tables = np.zeros(load_module("gomoku").TABLE_BYTES // 8 + 1, np.uint64)  # For it to fill.
    parameters = width, height, k, exact, weights, tables, 0 if judge is None else judge
    return load_rules("gomoku", parameters)
