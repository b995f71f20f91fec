"""Games of the engine against itself, for evaluations whose scores are log odds of winning."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple, cast

from zerosum._core import Rules
from zerosum.engine import Engine
from zerosum.games import Game, Position
from zerosum.training.regression import logistic


class Sample(NamedTuple):
    record: bytes
    move: int
    score: int
    prospect: float = 0.5  # The side to move's chance of winning, in hindsight.


def trainee(kind: type[Game], core: Rules) -> Game:
    """Return a game that is searched with other weights than the installed ones."""
    return cast(Game, type("Trainee", (kind,), {"load_core": lambda _: core})())


class SelfPlay(NamedTuple):
    game_with: Callable[[Any], Game]  # from weights of the trainer's own kind
    opening: Callable[[Game, random.Random], Position]
    plies: int  # The most after the opening.
    score_unit: int  # One unit of log odds.
    hindsight: float  # The share of a prospect that comes from the next ply's, as in TD(lambda).

    def play(self, weights: object, nodes: int, games: int, seed: str) -> list[Sample]:
        game, engine, rng = self.game_with(weights), Engine(table_mb=2), random.Random(seed)
        openings = [self.opening(game, rng) for _ in range(games)]
        return [each for start in openings for each in self._play_out(engine, start, nodes)]

    def _play_out(self, engine: Engine, position: Position, nodes: int) -> list[Sample]:
        samples: list[Sample] = []
        engine.clear()
        while len(samples) < self.plies and not position.is_over:
            found = engine.search(position, nodes=nodes)
            assert found.move is not None
            samples.append(Sample(position.record, found.move, found.score))
            if found.outcome in ("win", "loss"):
                break
            position = position.play(found.move)
        prospect = 1 - logistic(samples[-1].score / self.score_unit)
        for ply, sample in reversed(list(enumerate(samples))):
            seen = logistic(sample.score / self.score_unit)
            prospect = seen + self.hindsight * (1 - prospect - seen)
            samples[ply] = sample._replace(prospect=prospect)
        return samples
