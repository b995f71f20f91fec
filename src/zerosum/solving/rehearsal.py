"""Orders the moves of a piece that is split, by trying them on a smaller board first.

A wrong move near the top of a proof wastes a whole subtree, and one right move may take a tenth
of the work of another. A game's *miniature* shows both at a small part of the cost. It only sets
the order, so one that misleads costs time and nothing else.
"""

from __future__ import annotations

import math

from zerosum._core.runtime import Flag, Task
from zerosum.engine.call import prove_together
from zerosum.engine.runner import make_table
from zerosum.engine.settings import Settings
from zerosum.games import Position

_MOST_TABLE_MB = 32


def rehearse(
    small: Position,
    beta: int,
    moves: tuple[int, ...],
    node_limit: int,
    settings: Settings,
    cancel: Flag,
) -> tuple[tuple[int, ...], int]:
    """Return the moves in a new order, and the nodes that it took to find.

    First come those that reach beta in the miniature `small`, from the cheapest. Each proof starts
    on an empty table, so that the costs compare, and is dropped once it cannot be the cheapest.
    """
    table = make_table(min(settings.table_mb, _MOST_TABLE_MB))
    tasks: list[Task] = []

    def test(subject: Position, beta: int, limit: int) -> Task:
        table.advance(True)
        tasks.append(subject.game.core.task(subject.record, table, cancel, None, limit, 0))
        prove_together(tasks[-1:], beta - 1, beta, settings)
        return tasks[-1]

    costs: dict[int, int] = {}
    whole = test(small, beta, node_limit)
    if whole.bounds[0] >= beta:
        costs[whole.move] = whole.nodes
        for move in dict.fromkeys([whole.move, *moves]):
            if move in small.legal_moves() and not (child := small.play(move)).is_over:
                reply = test(child, 1 - beta, min(costs.values()))
                if reply.bounds[1] <= -beta:
                    costs[move] = reply.nodes
    order = sorted(moves, key=lambda move: costs.get(move, math.inf))
    return tuple(order), sum(task.nodes for task in tasks)
