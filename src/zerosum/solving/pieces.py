"""A piece of a long job, and the table on which one process works its pieces out."""

from __future__ import annotations

import threading
import time
from typing import NamedTuple

from zerosum.engine.call import Call
from zerosum.engine.memory import make_table
from zerosum.engine.settings import Settings
from zerosum.games import Game, Position


class Piece(NamedTuple):
    """Narrow a position's bounds until they meet or leave the window, or the nodes run out.

    Values here, in the tree and in the journal are on the prover's scale.
    """

    position: Position
    alpha: int
    beta: int
    node_limit: int


class Finding(NamedTuple):
    """What a piece proved. The move attains the lower bound."""

    lower: int
    upper: int
    move: int
    split: tuple[int, ...]
    """If the nodes ran out: every legal move, in the order in which to try them."""
    nodes: int
    time_ms: float
    """Processor time."""


def is_settled(lower: int, upper: int, alpha: int, beta: int) -> bool:
    """Whether the bounds have met, or have left the open window from alpha to beta."""
    return max(lower, alpha) >= min(upper, beta)


class Workbench:
    """Runs pieces from any number of threads on one table, which lasts from piece to piece."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._table = make_table(settings.table_mb)
        self._game: Game | None = None
        self._running: set[Call] = set()
        self._changed = threading.Condition()

    def run(self, piece: Piece) -> Finding:
        position, alpha, beta, node_limit = piece
        started = time.thread_time()
        call = Call(self.settings, self._table, None, node_limit, None)
        self._enter(call, position.game)
        try:
            [task] = call.run(position, lambda task: task.prove(alpha, beta, False), lambda _: {})
        finally:
            with self._changed:
                self._running.remove(call)
                self._changed.notify_all()
        split: tuple[int, ...] = ()
        if not (call.cancel or is_settled(*task.bounds, alpha, beta)):
            split = tuple(dict.fromkeys([*task.root_moves, *position.legal_moves()]))
        time_ms = (time.thread_time() - started) * 1000
        return Finding(*task.bounds, task.move, split, call.nodes, time_ms)

    def halt(self) -> None:
        """Make the pieces that are running return what they have."""
        with self._changed:
            for call in self._running:
                call.cancel.set()

    def _enter(self, call: Call, game: Game) -> None:
        # Keys do not name their game, so the table must never serve two games at once.
        with self._changed:
            self._changed.wait_for(lambda: game == self._game or not self._running)
            if game != self._game:
                self._table.advance(True)
                self._game = game
            self._running.add(call)
