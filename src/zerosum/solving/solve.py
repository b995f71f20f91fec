"""Solving one position as a long job."""

from __future__ import annotations

import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from zerosum._core import VALUE_LIMIT, WIN
from zerosum.engine import Engine, SearchStopped, Solution, scores, user_code
from zerosum.engine.results import ByMove, solution_of
from zerosum.engine.settings import check_position
from zerosum.games import Position
from zerosum.solving.job import JobOptions, Run, open_job, value_bounds
from zerosum.solving.tree import Goal, Node
from zerosum.support.arguments import whole_number


def solve_in_pieces(
    position: Position,
    *,
    weak: bool = False,
    pv: bool = False,
    time_ms: float | None = None,
    guess: int = 0,
    **options: Any,
) -> Solution:
    """Like `solve`, but on all cores or a `cluster`, and resumable from a `journal`.

    The proof starts from a `guess` at the value. A right one saves time, and a wrong one costs it.
    The other keywords are `workers`, `table_mb`, `piece_nodes`, `game_bounds` and `progress`.
    The solution's `nodes` and `time_ms`, which is processor time, cover earlier runs too.
    """
    check_position(position)
    guess = whole_number("guess", guess, -WIN, WIN)
    if position.is_over:
        return Engine(table_mb=1).solve(position, weak=weak)
    with _running(position, time_ms, options) as (run, root):
        node, reach = run.root(root), 1 if weak and not pv else VALUE_LIMIT
        _reach(run, root, [Goal(node, -reach, reach, _nearest_proof_value(node, guess))])
        solution = _present(run, root, run.tree.best_move(root), node.lower, weak=weak, pv=pv)
    return user_code.as_given(position, solution)


def solve_moves_in_pieces(
    position: Position,
    *,
    weak: bool = False,
    pv: bool = False,
    time_ms: float | None = None,
    **options: Any,
) -> dict[int, Solution]:
    """Like `solve_moves`, with the keywords of `solve_in_pieces`. Nodes and time are totals."""
    check_position(position)
    if position.is_over:
        return {}
    with _running(position, time_ms, options) as (run, root):
        node, reach = run.root(root), 1 if weak and not pv else VALUE_LIMIT
        run.tree.split(node, node.position.legal_moves())
        children = [run.tree.child(root, move) for move in root.legal_moves()]
        _reach(run, root, [Goal(child.node, -reach, reach) for child in children])
        solutions = {
            child.move: _present(run, root, child.move, child.lower, weak=weak, pv=pv)
            for child in children
        }
    return user_code.as_given(position, ByMove(position, solutions))


@contextmanager
def _running(
    position: Position, time_ms: float | None, options: dict[str, Any]
) -> Iterator[tuple[Run, Position]]:
    started, given = time.monotonic(), JobOptions(**options)
    if given.cluster is None and not position.game.runs_without_gil:
        given = replace(given, workers=1)
    root, name = position.job_root()
    with open_job(f"solve {name}", given) as job:
        yield Run(job, root.game, time_ms, started=started), root


def _nearest_proof_value(node: Node, value: int) -> int:
    """Of the prover's values that the node may have, return the least that is worth so much."""
    position, possible = node.position, range(node.lower, node.upper)
    return node.lower + bisect_left(
        possible, value, key=lambda v: scores.to_value(position, scores.from_proof(position, v))
    )


def _reach(run: Run, position: Position, goals: list[Goal], *, quiet: bool = False) -> None:
    if not run.reach(goals, quiet=quiet):
        raise SearchStopped(*value_bounds(run.tree.node(position)), run.nodes, run.time_ms)


def _present(
    run: Run, position: Position, move: int, value: int, *, weak: bool, pv: bool
) -> Solution:
    line = list(_best_line(run, position, move, value)) if pv else [move]
    score = scores.from_proof(position, value)
    return solution_of(position, score, line, run.nodes, run.time_ms, weak=weak)


def _best_line(run: Run, start: Position, move: int, value: int) -> Iterator[int]:
    """Each position on the line has a known value, so it is enough to find a move that holds it."""
    position = start
    yield move
    while not (child := position.play(move)).is_over:
        value = scores.proof_after_move(position.game, value)
        value = value if child.turn == position.turn else -value
        _reach(run, start, [Goal(run.root(child), value - 1, value)], quiet=True)
        position, move = child, run.tree.best_move(child)
        yield move
