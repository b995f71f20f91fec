"""The engine, its results, and the module-level verbs."""

from zerosum.engine.engine import Engine
from zerosum.engine.results import (
    Iteration,
    Outcome,
    Progress,
    SearchResult,
    SearchStopped,
    Solution,
)
from zerosum.engine.verbs import analyse, evaluate, perft, search, solve, solve_moves

__all__ = [
    "Engine",
    "Iteration",
    "Outcome",
    "Progress",
    "SearchResult",
    "SearchStopped",
    "Solution",
    "analyse",
    "evaluate",
    "perft",
    "search",
    "solve",
    "solve_moves",
]
