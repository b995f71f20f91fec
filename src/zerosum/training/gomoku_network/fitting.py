"""Fitting the network to games: its score to how they went, and its ranks to the search's moves."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zerosum._core import DECISIVE, load_module
from zerosum.games.gomoku.network import HALF, LIMIT, LINES, SHAPES, UNITS, WIDTH, Network
from zerosum.training.gomoku import SIDE, Boards
from zerosum.training.gomoku_network.rows import Factors, gather, scatter
from zerosum.training.regression import Array, logistic
from zerosum.training.self_play import Sample

_SUM_SCALE = 1 / 16  # brings the sums over a board near to 1
RANKING_SHARE = 0.1  # of the loss, against the score's 1
_STEP, _DECAY = 0.01, 0.1
BATCH, _CHUNK = 2048, 32  # positions in a step, and in the processor's cache


class Examples(NamedTuple):
    cells: Array  # 0 empty, 1 the side to move, 2 the other
    prospects: Array
    moves: Array  # -1 where every move loses


def examples_of(samples: Sequence[Sample]) -> Examples:
    records = np.frombuffer(b"".join(each.record for each in samples), np.uint8)
    records = records.reshape(len(samples), -1)
    cells = np.where(records[:, :1] == 1, (3 - records[:, 1:]) % 3, records[:, 1:])
    prospects = np.array([each.prospect for each in samples], np.float32)
    moves = np.array([each.move if each.score > -DECISIVE else -1 for each in samples])
    has_choice = Boards([each.record for each in samples]).has_choice
    return Examples(cells[has_choice], prospects[has_choice], moves[has_choice])


class Learner:
    """Its weights have factors in the place of rows."""

    def __init__(self, generator: np.random.Generator) -> None:
        self._generator, self._factors = generator, Factors()
        self._board = load_module("gomoku_study").Board(SIDE, SIDE, 5, False)
        shapes = (self._factors.count, HALF), *SHAPES[1:]
        spreads = 0.08, 0.2, 0.2, 0.02, 0.05, 0
        pairs = zip(spreads, shapes, strict=True)
        self.weights = Network(*(generator.normal(0, *pair).astype(np.float32) for pair in pairs))

    def network(self) -> Network:
        """Return the weights in the file's units."""
        rows = self._factors.rows(self.weights.rows)[:, :HALF]
        plain = self.weights._replace(rows=rows, first=self.weights.first * _SUM_SCALE)
        scaled = (np.rint(each * unit) for each, unit in zip(plain, UNITS, strict=True))
        return Network(*(each.clip(-LIMIT, LIMIT).astype("<i2") for each in scaled))

    def fit(self, examples: Examples, passes: float) -> None:
        """By Adam: each weight's step is its mean slope, over the size that its slopes have."""
        means, squares = ([np.zeros_like(each) for each in self.weights] for _ in range(2))
        steps = math.ceil(passes * len(examples.cells) / BATCH)
        for step in range(1, steps + 1):
            chosen = self._generator.integers(len(examples.cells), size=BATCH)
            _, slopes = self.judge(Examples(*(column[chosen] for column in examples)))
            size = _STEP * min(step / 20, 1) * (1 - step / (steps + 1))
            for weights, mean, square, slope in zip(
                self.weights, means, squares, slopes, strict=True
            ):
                mean += (slope - mean) / min(step, 5)
                square += (slope * slope - square) / min(step, 200)
                weights -= size * (mean / np.sqrt(square + 1e-3) + _DECAY * weights)
            for layer in self.weights[2:5]:
                layer.clip(-LIMIT / UNITS[2], LIMIT / UNITS[2], out=layer)

    def judge(self, examples: Examples) -> tuple[Array, Network]:
        """Return the mean losses of the score and the ranks, and the slopes of their blend."""
        rows = self._factors.rows(self.weights.rows)
        slopes = Network(
            np.zeros((LINES, WIDTH), np.float32), *map(np.zeros_like, self.weights[1:])
        )
        losses = sum(
            self._add_slopes(rows, Examples(*(each[at : at + _CHUNK] for each in examples)), slopes)
            for at in range(0, len(examples.cells), _CHUNK)
        )
        by_factor = self._factors.slopes(slopes.rows)
        return np.divide(losses, len(examples.cells)), slopes._replace(rows=by_factor)

    def _add_slopes(self, rows: Array, examples: Examples, slopes: Network) -> Array:
        (cells, prospects, moves), weights = examples, self.weights
        lines = np.empty((cells.size, 4), np.uint16)
        self._board.number_lines(cells, lines)
        features = gather(rows, lines).reshape(*cells.shape, WIDTH)
        is_active = features > 0
        features *= is_active
        evenly = np.full(cells.shape, _SUM_SCALE, np.float32)
        sums = evenly[0] @ features
        first = np.maximum(sums @ weights.first.T + weights.biases[0], 0)
        second = np.maximum(first @ weights.second.T + weights.biases[1], 0)
        tastes = second @ weights.ranking.T + weights.biases[2]
        scores = second @ weights.scoring
        ranks = (features @ tastes[:, :, None])[:, :, 0] - np.float32(50) * (cells > 0)
        chances = np.exp(np.maximum(ranks - ranks.max(axis=1, keepdims=True), -30))
        chances /= chances.sum(axis=1, keepdims=True)

        # The same steps backward.
        chosen = np.flatnonzero(moves >= 0), moves[moves >= 0]
        losses = np.logaddexp(0, scores) - prospects * scores, -np.log(chances[chosen])
        by_score = logistic(scores) - prospects
        by_rank = chances * (moves >= 0)[:, None]
        by_rank[chosen] -= 1
        by_rank *= RANKING_SHARE
        by_taste = (by_rank[:, None] @ features)[:, 0]
        by_second = (by_taste @ weights.ranking + np.outer(by_score, weights.scoring)) * (
            second > 0
        )
        by_first = by_second @ weights.second * (first > 0)
        by_feature = np.stack([by_rank, evenly], 2) @ np.stack(
            [tastes, by_first @ weights.first], 1
        )
        by_feature *= is_active
        scatter(slopes.rows, lines, by_feature)
        by_layer = by_first, by_second, by_taste
        for slope, by_unit, inputs in zip(
            slopes[1:4], by_layer, (sums, first, second), strict=True
        ):
            slope += by_unit.T @ inputs
        slopes.scoring[:] += by_score @ second
        slopes.biases[:] += np.sum(by_layer, axis=1)
        return np.array([each.sum() for each in losses])
