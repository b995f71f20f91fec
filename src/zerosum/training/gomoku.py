"""Trains Gomoku's weights on the engine's own games, starting from rules of thumb.

Each round plays games with the weights so far, and then fits the evaluation to how they went
and the move ranks to the moves that the search chose.
"""

import math
import random
from collections.abc import Sequence
from functools import partial
from itertools import chain, combinations

import numpy as np

from zerosum._core import WIN, load_module
from zerosum.games import Game, Position
from zerosum.games.gomoku import Gomoku
from zerosum.games.gomoku.weights import FIGURES, SHAPES, load_shape_rules
from zerosum.games.weight_tables import encode_tables
from zerosum.training.regression import Array, fit_logistic
from zerosum.training.run import Run
from zerosum.training.self_play import Sample, SelfPlay, trainee

SIDE = 15
ROUNDS = (1, 2, 4, 10)  # Each one's share of the games.
TWO, FOUR, OPEN_FOUR, FIVE = 4, 10, 11, 12  # Shapes.
ROUGH_STRENGTHS = (0, 0, 0, 0, 1, 4, 5, 5, 14, 16, 14, 60, 100)

# What one unit of log odds is in a score, in a weight of the evaluation, and in one of a rank.
SCORE_UNIT, WORTH_UNIT, RANK_UNIT = 200, 3200, 128
WORTH_PRIOR, RANK_PRIOR = 500, 2e-4  # The pull toward the rules of thumb.
RANK_STEPS, RANK_BATCH = 1200, 256


def train(run: Run, games: int, nodes: int) -> bytes:
    play = SelfPlay(game_with, random_opening, 85, SCORE_UNIT, hindsight=0.75).play
    weights, generator = rough_weights(), np.random.default_rng(abs(run.seed))
    samples: list[Sample] = []
    for number, share in enumerate(ROUNDS, 1):
        count = math.ceil(games * share / sum(ROUNDS))
        samples += chain(*run.in_batches(partial(play, weights, nodes), count, 25, number))
        boards = Boards([sample.record for sample in samples])
        fitted = [*fit_worth(samples, boards), *fit_ranks(samples, boards, generator)]
        weights = np.rint(fitted).astype(np.int16)
        run.report(f"round {number} of {len(ROUNDS)}: {len(samples):,} positions in all")
    return encode_tables(FIGURES, weights)


def rough_weights() -> Array:
    """Strong shapes are good, better where two cross, and better for the side to move."""
    strength = np.array(ROUGH_STRENGTHS)
    pairs = 4 * np.add.outer(strength, strength) + np.minimum.outer(strength, strength) ** 2
    return np.array([2 * pairs, 1.4 * pairs, 2 * pairs, 1.4 * pairs]).astype(np.int16)


def game_with(weights: Array) -> Game:
    return trainee(Gomoku, load_shape_rules(SIDE, SIDE, 5, False, weights))


def random_opening(game: Game, chance: random.Random) -> Position:
    """A few stones in a square that may lie anywhere, the edge included."""
    span = chance.randint(4, 7)
    top, left = (chance.randint(0, SIDE - span) for _ in range(2))
    position = game.position()
    for cell in chance.sample(range(span * span), chance.randint(1, 8)):
        position = position.play((top + cell // span) * SIDE + left + cell % span)
    return position


def cell_codes(width: int, height: int, k: int, exact: bool, records: Sequence[bytes]) -> Array:
    """Return the four shapes, four bits each, by position, cell and player; 0 on a taken cell."""
    codes = load_module("gomoku_study").Board(width, height, k, exact).codes(records)
    return np.frombuffer(codes, np.uint16).reshape(-1, width * height, 2)


class Boards:
    """The samples' cells as indexes into a list of the codes that occur."""

    def __init__(self, records: Sequence[bytes]) -> None:
        codes = cell_codes(SIDE, SIDE, 5, False, records)
        seconds = np.array([record[0] == 1 for record in records])
        codes = np.where(seconds[:, None, None], codes[:, :, ::-1], codes)
        known = np.flatnonzero(np.bincount(codes.ravel()))
        index = np.zeros(1 << 16, np.uint16)
        index[known] = np.arange(len(known))
        self.ours, self.theirs = index[codes[:, :, 0]], index[codes[:, :, 1]]
        self.taken = np.frombuffer(b"".join(records), np.uint8).reshape(len(records), -1)[:, 1:] > 0

        shapes = np.sort(known[:, None] >> np.arange(0, 16, 4) & 15)
        self.pairs = np.zeros((len(known), SHAPES, SHAPES))  # How often each code has each pair.
        for low, high in combinations(shapes.T, 2):
            self.pairs[np.arange(len(known)), low, high] += known > 0
        five = shapes[:, 3] == FIVE
        wins = (shapes[:, 3] >= OPEN_FOUR) | (shapes[:, 2] >= FOUR)
        # Where there is only one move, the search neither evaluates nor ranks.
        self.has_choice = ~(wins[self.ours] | five[self.theirs]).any(axis=1)


def symmetric(upper: Array) -> Array:
    matrices = np.triu(upper.reshape(-1, SHAPES, SHAPES))
    return matrices + np.triu(matrices, 1).transpose(0, 2, 1)


def fit_worth(samples: Sequence[Sample], boards: Boards) -> Array:
    pairs: Array = boards.pairs.astype(np.float32)
    pairs[:, :TWO, :TWO] = 0  # Or bare cells would make the score depend on the board's size.
    pairs = pairs.reshape(len(pairs), -1)
    rows = np.flatnonzero(boards.has_choice)
    features = np.array(
        [np.r_[pairs[boards.ours[i]].sum(0), -pairs[boards.theirs[i]].sum(0)] for i in rows],
        np.float32,
    )
    targets = np.array([sample.prospect for sample in samples])[rows]
    fitted = rough_weights()[:2].ravel() / WORTH_UNIT
    seen = features.any(axis=0)
    fitted[seen] = fit_logistic(features[:, seen].astype(float), targets, fitted[seen], WORTH_PRIOR)
    return symmetric(fitted) * WORTH_UNIT


def fit_ranks(samples: Sequence[Sample], boards: Boards, generator: np.random.Generator) -> Array:
    """A softmax over the empty cells, by minibatches with each weight's step scaled (RMSProp)."""
    pairs = boards.pairs.reshape(len(boards.pairs), -1)
    moves, scores = np.array([(sample.move, sample.score) for sample in samples]).T
    rows = np.flatnonzero(boards.has_choice & (scores > -WIN // 2))
    prior = rough_weights()[2:].reshape(2, -1) / RANK_UNIT
    weights, spread = prior / 4, np.zeros_like(prior)
    for step in range(RANK_STEPS):
        batch = generator.choice(rows, RANK_BATCH)
        sides = boards.ours[batch], boards.theirs[batch]
        ranks = (pairs @ weights[0])[sides[0]] + (pairs @ weights[1])[sides[1]]
        ranks[boards.taken[batch]] = -np.inf
        errors = np.exp(ranks - ranks.max(axis=1, keepdims=True))
        errors /= errors.sum(axis=1, keepdims=True)
        errors[np.arange(RANK_BATCH), moves[batch]] -= 1
        by_code = np.array(
            [np.bincount(side.ravel(), errors.ravel(), len(pairs)) for side in sides]
        )
        slope = by_code @ pairs / RANK_BATCH + RANK_PRIOR * (weights - prior / 4)
        spread += (slope**2 - spread) / min(step + 1, 100)
        weights -= 0.03 * (1 - step / RANK_STEPS) * slope / (np.sqrt(spread) + 1e-6)
    return symmetric(weights) * RANK_UNIT
