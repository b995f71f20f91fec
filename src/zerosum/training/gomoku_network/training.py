"""Rounds of play and fitting. The first round's games are judged by the shapes' weights."""

import math
from functools import partial

import numpy as np

from zerosum.games import Game
from zerosum.games.gomoku import Gomoku
from zerosum.games.gomoku.network import LINE_LENGTH, Network, compiled, encode
from zerosum.games.gomoku.weights import load_judged_rules, trained_weights
from zerosum.training.gomoku import SCORE_UNIT, SIDE, random_opening
from zerosum.training.gomoku_network.fitting import Examples, Learner, examples_of
from zerosum.training.run import Run
from zerosum.training.self_play import SelfPlay, trainee

ROUNDS = (0.2, 0.3, 0.5)  # Each one's share of the games.
PASSES = 6  # over the examples, in a fit


def train(run: Run, games: int, nodes: int) -> bytes:
    learner, network = Learner(np.random.default_rng(abs(run.seed))), None
    batches: list[Examples] = []
    for number, share in enumerate(ROUNDS, 1):
        play = partial(play_games, network, nodes)
        batches += run.in_batches(play, math.ceil(games * share), 250, number)
        (score, ranks), _ = learner.judge(batches[-1])
        run.report(f"round {number} of {len(ROUNDS)}: losses on new games {score:.3f}, {ranks:.2f}")
        examples = Examples(*map(np.concatenate, zip(*batches, strict=True)))
        learner.fit(examples, PASSES)
        network = learner.network()
    return encode(learner.network())


def game_with(network: Network | None) -> Game:
    judge = None if network is None else compiled(network)
    rules = load_judged_rules(SIDE, SIDE, LINE_LENGTH, False, trained_weights(), judge)
    return trainee(Gomoku, rules)


def play_games(network: Network | None, nodes: int, games: int, seed: str) -> Examples:
    self_play = SelfPlay(game_with, random_opening, 85, SCORE_UNIT, hindsight=0.75)
    return examples_of(self_play.play(network, nodes, games, seed))
