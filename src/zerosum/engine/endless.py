"""Solves a user's game in which play can go on for ever.

Searching ever deeper finds any win, but may never show a draw by endless play. Working backwards
from the finished positions does: what that leaves undecided, neither side can win.
"""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from zerosum._core import DECISIVE, MAX_DEPTH
from zerosum.engine.call import Call
from zerosum.engine.results import SearchStopped
from zerosum.games import Game, Position

_Answer = TypeVar("_Answer")

MAX_POSITIONS = 500_000  # some hundred bytes each
_FIRST_TRY_NODES = 20_000
_PLAYOUTS = 20
_REPORT_POSITIONS = 1000


def solve(verb: Callable[[Call, Position], _Answer], call: Call, position: Position) -> _Answer:
    """Run `solve` or `solve_moves` by search, or if need be on the list of all positions."""
    call.node_limit = _FIRST_TRY_NODES
    with suppress(SearchStopped):
        return verb(call, position)
    # A call that ended early has reached the search's greatest depth.
    is_stuck, call.node_limit = call.nodes < _FIRST_TRY_NODES, None
    if not call.is_spent and (is_stuck or _may_be_endless(call, position)):
        scores = _work_backwards(call, position)
        if scores is not None:
            position = Position._trusted(_knowing(position.game, scores), position._record)
    return verb(call, position)


def _may_be_endless(call: Call, position: Position) -> bool:
    rules, chance = position.game._rules, random.Random(0)
    for _ in range(_PLAYOUTS):
        record = position._record
        seen: set[bytes] = set()
        while not call.is_spent and (moves := rules.moves(record)):
            if record in seen or len(seen) > MAX_DEPTH:
                return True
            seen.add(record)
            record = position.game._play(record, chance.choice(moves))
    return False


def _work_backwards(call: Call, position: Position) -> dict[bytes, int] | None:
    """Return the score of every reachable position that is won or lost; None if too many."""
    game, rules = position.game, position.game._rules
    parents: dict[bytes, list[bytes]] = {bytes(position._record): []}
    open_moves: dict[bytes, int] = {}  # those not yet known to lose
    scores: dict[bytes, int] = {}
    unexplored = deque([position._record])
    while unexplored:
        if len(parents) > MAX_POSITIONS or call.is_spent:
            return None
        record = unexplored.popleft()
        name, moves = bytes(record), rules.moves(record)  # The name does not hold on to a state.
        open_moves[name] = len(moves)
        if result := rules.result(record):
            scores[name] = result
        for move in moves:
            child = game._play(record, move)
            if child not in parents:
                unexplored.append(child)
            parents.setdefault(bytes(child), []).append(name)
        call.nodes += 1
        if call.nodes % _REPORT_POSITIONS == 0:
            call.report({})

    # Nearest to the end first, so a win takes its fastest move and a loss its slowest.
    decided = deque(scores)
    while decided:
        child = decided.popleft()
        for parent in parents[child]:
            score = _before_move(parent, child, scores[child])
            open_moves[parent] -= 1
            if parent not in scores and (score > 0 or open_moves[parent] == 0):
                scores[parent] = score
                decided.append(parent)
    return scores


def _before_move(parent: bytes, child: bytes, score: int) -> int:
    score = score if parent[0] == child[0] else -score
    return score - (score > 0) + (score < 0)


def _knowing(game: Game, scores: dict[bytes, int]) -> Game:
    """Return a copy of the game that answers from these scores."""

    def formula(record: bytes) -> tuple[int, int]:
        def worth(move: int) -> int:
            child = game._play(record, move)
            return _before_move(record, child, scores.get(child, 0))

        move = max(game._rules.moves(record), key=worth)
        score = worth(move)
        # A win too far off for the scale is one of unknown length.
        return score and max(abs(score), DECISIVE) * (1 if score > 0 else -1), move

    known = object.__new__(type(game))
    vars(known).update(vars(game), _formula=formula)
    return known
