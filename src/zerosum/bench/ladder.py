"""What each technique is worth: the same positions and depth, with one more turned on each time."""

from __future__ import annotations

import dataclasses
import math
from dataclasses import dataclass
from typing import Any

from zerosum.bench.measure import branching_factor, measure
from zerosum.bench.suites import Suite
from zerosum.engine import Engine

_POSITIONS = 6
_MINIMAX_NODES = 1_200_000  # For one position. This sets the depth.
_DEEPEST = 10
_SAMPLED_PLIES = 6

_ADDITIONS: dict[str, dict[str, Any]] = {
    "minimax": {"algorithm": "minimax", "ordering": "none", "table_mb": 0, "selective": False},
    "alpha-beta": {"algorithm": "alphabeta"},
    "+ ordering": {"ordering": "best"},
    "+ table": {"table_mb": 16},
    "+ PVS": {"algorithm": "pvs"},
    "+ selective": {"selective": True},
}
# Each ordering, and the share of the depth that theory puts in the exponent of its node count.
_ORDERINGS = {"best": (1 / 2, "b^(d/2)"), "random": (3 / 4, "b^(3d/4)"), "worst": (1, "b^d")}


@dataclass(frozen=True)
class Rung:
    name: str
    nodes: int
    """Over all positions and depths."""
    ebf: float | None
    time_ms: float
    agrees: bool | None
    """Whether every score is minimax's. None for a rung that is free to differ."""


@dataclass(frozen=True)
class OrderingCost:
    """Plain alpha-beta under one ordering."""

    name: str
    nodes: float
    """For one position, at the last depth alone."""
    formula: str
    theory: float
    agrees: bool


@dataclass(frozen=True)
class Ladder:
    suite: str
    positions: int
    depth: int
    branching: float
    rungs: tuple[Rung, ...]
    orderings: tuple[OrderingCost, ...]

    @property
    def disagreements(self) -> list[str]:
        """The lossless searches that gave another score than minimax: each is a bug."""
        rungs = [rung.name for rung in self.rungs if rung.agrees is False]
        return rungs + [f"{each.name} ordering" for each in self.orderings if not each.agrees]


def climb(suite: Suite, depth: int | None = None) -> Ladder:
    """Run the ladder on a suite's first positions, by default as deep as minimax can afford."""
    suite = dataclasses.replace(suite, cases=suite.cases[:_POSITIONS], time_ms=None)
    if depth is None:
        growth = max(branching_factor(suite, _SAMPLED_PLIES), 2)
        depth = min(max(int(math.log(_MINIMAX_NODES, growth)), 2), _DEEPEST)
    suite = dataclasses.replace(suite, depth=depth)
    branching = branching_factor(suite, depth)

    settings: dict[str, Any] = {"book": False}
    truth = None
    rungs = []
    for name, addition in _ADDITIONS.items():
        settings |= addition
        run = measure(suite, Engine(**settings))
        truth = truth or run.answers
        agrees = None if settings["selective"] else run.answers == truth
        rungs.append(Rung(name, run.nodes, run.ebf, run.time_ms, agrees))

    orderings = []
    for name, (share, formula) in _ORDERINGS.items():
        plain = Engine(0, algorithm="alphabeta", ordering=name, selective=False, book=False)
        run = measure(suite, plain)
        nodes = run.by_depth[-1].nodes if run.by_depth else 0
        theory = branching ** (share * (run.depth or 0))
        orderings.append(OrderingCost(name, nodes, formula, theory, run.answers == truth))
    return Ladder(suite.name, len(suite.cases), depth, branching, tuple(rungs), tuple(orderings))
