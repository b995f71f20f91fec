"""Othello's evaluation as data: its patterns, the file of their weights, and the compiled form.

A *pattern* is a list of cells, such as an edge. Read as a number in base 3 (empty, the side to
move, the other side), its contents pick one weight from the pattern's table. A position's score
is the sum over every place where a pattern fits, and over the two sides' numbers of moves.
"""

from __future__ import annotations

from functools import cache
from itertools import accumulate, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zerosum.games.weight_archives import read_archive

FORMAT_VERSION = 1
# These three are as in engine_core/games/othello/patterns.pxi.
SLOTS = 48
MOBILITY_ENTRIES = 40
STAGE_EMPTIES = 4

FILE_UNIT = 5  # Hundredths of a disc. Finer weights only make the file larger.

Pattern = tuple[int, ...]


class Ordering(NamedTuple):
    """How the prover ranks moves (see proof_order.pxi). `zerosum train othello-order` tunes it."""

    reply_cost: int = 250
    corner_reply_cost: int = 160
    frontier_cost: int = 20
    parity_bonus: int = 60
    corner_bonus: int = 150
    evaluation_empties: int = 11
    lookahead_empties: int = 14
    lookahead_growth: int = 16
    hopeless_margin: int = 800
    ample_margin: int = 2100
    contender_margin: int = 600
    earlier_cutter_bonus: int = 400
    pruning_margin: int = 355


class Layout:
    """The patterns of one size of board, and the place of their tables in a row of weights."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.patterns = _patterns(size)
        lengths = [3 ** len(pattern) for pattern in self.patterns]
        *self.starts, self.length = accumulate(lengths, initial=2 * MOBILITY_ENTRIES)
        self.stages = (size * size - 4) // STAGE_EMPTIES + 1
        # Images of a pattern that cover the same cells count once.
        self.slots = [
            (start, image)
            for start, pattern in zip(self.starts, self.patterns, strict=True)
            for image in {frozenset(image): image for image in self.images(pattern)}.values()
        ]

    def images(self, pattern: Pattern) -> list[Pattern]:
        """Return the pattern under each of the board's eight symmetries."""
        board = np.arange(self.size**2).reshape(self.size, self.size)
        turned = (np.rot90(side, turns) for side in (board, board.T) for turns in range(4))
        return [tuple(view.ravel()[list(pattern)].tolist()) for view in turned]

    def place_values(self) -> NDArray[np.uint16]:
        """Return what a disc of the side to move adds to each slot's index, a row a cell."""
        values = np.zeros((self.size**2, SLOTS), np.uint16)
        for slot, (_, cells) in enumerate(self.slots):
            values[list(cells), slot] = 3 ** np.arange(len(cells))
        return values

    def blend(self, knots: int) -> NDArray[np.float32]:
        """Return each stage's shares of the knots, which are spread evenly over the game."""
        places = np.linspace(0, knots - 1, self.stages)[:, None]
        return np.maximum(1 - abs(places - np.arange(knots)), 0).astype(np.float32)


def _patterns(size: int) -> list[Pattern]:
    def block(rows: range, columns: range) -> Pattern:
        return tuple(row * size + column for row, column in product(rows, columns))

    rows = [block(range(row, row + 1), range(size)) for row in range(size // 2)]
    lengths = range(size, max(size - 4, 2), -1)
    patterns = [
        (*rows[0], size + 1, 2 * size - 2),
        block(range(3), range(3)),
        block(range(2), range(min(size, 5))),
        *rows[1:],
        *(tuple(size - n + i * (size + 1) for i in range(n)) for n in lengths),
    ]
    if size == 8:
        patterns.append((0, *block(range(2), range(2, 6)), 7))
    return patterns


@cache
def layout_for(size: int) -> Layout:
    return Layout(size)


def weights_path(size: int) -> Path:
    return Path(__file__).parent / "data" / f"othello-{size}x{size}.npz"


def read_weights(path: Path, size: int) -> NDArray[np.float32]:
    """Read weights in hundredths of a disc, a row for each knot from the end of the game back."""
    shapes = {"weights": (-1, layout_for(size).length)}
    [units] = read_archive(path, FORMAT_VERSION, shapes, f"weights for {size}x{size} Othello")
    return np.asarray(units * np.float32(FILE_UNIT), np.float32)


def compiled_parameters(
    size: int, weights: NDArray[np.float32], ordering: Ordering
) -> list[int | NDArray[Any]]:
    """Return what `setup` in engine_core/games/othello/game.pxi takes."""
    layout = layout_for(size)
    # One more weight, always zero, is where the spare slots point.
    stages = np.zeros((layout.stages, layout.length + 1), np.int16)
    for stage, shares in zip(stages, layout.blend(len(weights)), strict=True):
        stage[:-1] = np.rint(sum(shares[knot] * weights[knot] for knot in shares.nonzero()[0]))
    starts = np.full(SLOTS, layout.length, np.int32)
    starts[: len(layout.slots)] = [start for start, _ in layout.slots]

    margin = (8 - size) // 2
    values = layout.place_values().reshape(size, size, SLOTS)
    values = np.pad(values, ((margin, margin), (margin, margin), (0, 0)))
    discs = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.uint16)
    row_indices = np.ascontiguousarray(discs @ values)
    return [size, row_indices, starts, stages, stages.shape[1], np.array(ordering, np.int32)]
