"""A piece of a long job, and the table on which one process works its pieces out."""

from __future__ import annotations

import threading
import time
from typing import NamedTuple

from zerosum._core import MAX_DEPTH
from zerosum._core.runtime import Flag, Table, learn, lemmas_of, take_notes
from zerosum.engine.call import prove_together
from zerosum.engine.runner import make_table
from zerosum.engine.settings import Settings
from zerosum.games import Game, Position
from zerosum.games.model import trusted_position
from zerosum.solving.rehearsal import rehearse

# A part of a proof is passed on if it took about a thousandth of a full piece. That catches most
# of the transpositions between processes.
_LEMMA_SHARE = 1024
_MOST_LEMMAS = 4 * _LEMMA_SHARE  # from one piece: 512 KiB
_REHEARSED_DIVISOR = 16  # A miniature guides only the nodes that are split, so more of them are.


class Piece(NamedTuple):
    """Narrow a position's bounds until they meet or leave the window, or the nodes run out.

    Values here, in the tree and in the journal are on the prover's scale.
    """

    position: Position
    alpha: int
    beta: int
    node_limit: int
    """For each thread."""
    lemmas: bytes | None = None
    """What other processes have proved lately; None if there are no others to tell."""
    threads: int = 1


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
    lemmas: bytes = b""
    """The costliest parts of the proof, for the tables of other processes."""


def is_settled(lower: int, upper: int, alpha: int, beta: int) -> bool:
    """Whether the bounds have met, or have left the open window from alpha to beta."""
    return max(lower, alpha) >= min(upper, beta)


def bounds_without_search(settings: Settings, position: Position) -> tuple[int, int, int]:
    """Return the bounds that the prover sees at a glance, and a move that attains the lower."""
    task = position.game.core.task(position.record, Table(0), Flag(), None, None, 0)
    prove_together([task], 0, 0, settings)
    return *task.bounds, task.move


class PieceSolver:
    """Runs pieces from any number of threads on one table, which lasts from piece to piece."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._table = make_table(settings.table_mb)
        self._game: Game | None = None
        self._running: dict[Flag, Position] = {}
        self._changed = threading.Condition()

    def run(self, piece: Piece) -> Finding:
        position, cancel = piece.position.numbered(), Flag()
        self._enter(cancel, position)
        try:
            return self._work_out(piece._replace(position=position), cancel)
        finally:
            with self._changed:
                del self._running[cancel]
                self._changed.notify_all()

    def _work_out(self, piece: Piece, cancel: Flag) -> Finding:
        position, alpha, beta, node_limit, lemmas, threads = piece
        threads = threads if position.game.runs_without_gil else 1
        started, node_limit = time.thread_time(), min(node_limit, 2**63)
        miniature = position.game.miniature(position.record)
        limit = max(node_limit // _REHEARSED_DIVISOR, 1) if miniature else node_limit
        make = position.game.core.task
        tasks = [make(position.record, self._table, cancel, None, limit, n) for n in range(threads)]
        if lemmas is not None:
            learn(self._table, lemmas)
            least_effort = (threads * limit // _LEMMA_SHARE).bit_length()
            for task in tasks:
                take_notes(task, least_effort, _MOST_LEMMAS // threads)
        prove_together(tasks, alpha, beta, self.settings)
        if any(task.met_long_line for task in tasks):
            raise ValueError(
                f"{position.game} has a line of more than {MAX_DEPTH} plies, which may never end, "
                "so it cannot be solved in pieces: use a plain solve, or build a database"
            )
        best = max(tasks, key=lambda task: task.bounds[0])
        lower, upper = best.bounds[0], min(task.bounds[1] for task in tasks)
        split: tuple[int, ...] = ()
        nodes = sum(task.nodes for task in tasks)
        if not (cancel or is_settled(lower, upper, alpha, beta)):
            split = tuple(dict.fromkeys([*tasks[0].root_moves, *position.legal_moves()]))
        if split and miniature:
            test = min(max(1, alpha + 1, lower + 1), beta, upper)  # The nearest to "is it won?"
            small = trusted_position(*miniature)
            split, spent = rehearse(small, test, split, node_limit, self.settings, cancel)
            nodes += spent
        time_ms = (time.thread_time() - started) * 1000 * threads  # All work as long as this one.
        noted = b"".join(map(lemmas_of, tasks))
        return Finding(lower, upper, best.move, split, nodes, time_ms, noted)

    def halt(self, only: Position | None = None) -> None:
        """Make the pieces that are running, or those on one position, return what they have."""
        with self._changed:
            for cancel, position in self._running.items():
                if only in (None, position):
                    cancel.set()

    def _enter(self, cancel: Flag, position: Position) -> None:
        game = position.game
        # Keys do not name their game, so the table must never serve two games at once.
        with self._changed:
            self._changed.wait_for(lambda: game == self._game or not self._running)
            if game != self._game:
                self._table.advance(True)
                self._game = game
            self._running[cancel] = position
