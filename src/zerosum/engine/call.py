"""One call of a verb. This is where Python hands work to the compiled core."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from threading import get_ident
from typing import TYPE_CHECKING, Any, TypeAlias

from zerosum._core import Flag, Table, Task, clock
from zerosum.engine import user_code
from zerosum.engine.progress import Listener
from zerosum.engine.results import Progress, SearchStopped
from zerosum.engine.scores import Proof
from zerosum.engine.settings import Settings
from zerosum.errors import TooLargeError
from zerosum.games import Position
from zerosum.support import threads

if TYPE_CHECKING:
    from zerosum.knowledge.keyed import KeyedResults

# Brings `Call.status` up to date from a task that is running.
Observer: TypeAlias = Callable[[Task], object]

_NEVER_NS = 2**61
_NEVER_NODES = 2**63
# How much of a proof is typically done after its first test, of a win, and after any later one.
_FIRST_TEST_SHARE, _LATER_TEST_SHARE = 0.6, 0.95
# Kept back from a time limit, for unwinding and for building the result.
_SAFETY_SHARE = 0.02
_MAX_SAFETY_MS = 20


class Call:
    """Runs `prove`, `deepen` and `perft` any number of times, within limits that they share.

    Each makes a `Task` for every thread, and runs it without the GIL.
    """

    nodes = 0
    deadline: int | None = None
    status: Mapping[str, Any] = {}
    """The fields of the next `Progress`, other than nodes and time."""
    subject: Position | None = None
    """The position whose bounds go into `status` as they narrow."""
    deepens_with_book = False
    """Whether `deepen` asks the book too, as `prove` always does."""
    prover_gave_up = False
    """Whether a proof has met a line that may never end, as only users' games have."""
    solved: KeyedResults | None = None
    """All that follows a position, where that had to be worked out."""

    def __init__(
        self,
        settings: Settings,
        table: Table,
        time_ms: float | None,
        node_limit: int | None,
        listener: Listener | None,
        started: int,
    ) -> None:
        self.settings = settings
        self.table = table
        self.node_limit = node_limit
        self.listener = listener
        self.cancel = Flag()
        self.thread_id = get_ident()
        # Threads race, so they would spoil what a node limit is for: the same result every time.
        self.threads = settings.threads if node_limit is None else 1
        self.started = started
        if time_ms is not None and time_ms * 1e6 < _NEVER_NS:
            usable_ms = time_ms - min(time_ms * _SAFETY_SHARE, _MAX_SAFETY_MS)
            self.deadline = self.started + int(usable_ms * 1e6)

    def prove(self, position: Position, alpha: int, beta: int, may_know: bool = True) -> Proof:
        """Run the game's prover until the bounds meet or leave a window of prover's values."""
        count = self.threads if alpha < beta else 1  # An empty window leaves no work to share.
        observer = None if self.listener is None else partial(self._observe_proof, position)
        tasks = self._tasks(position, count, None, observer)
        if may_know:
            self._consult(tasks, position, with_book=True)
        if count == 1 and self.settings.game_bounds:
            [task] = tasks
            task.prove(alpha, beta, False, True)  # Not shared, and alone. Keywords cost time.
            self.nodes += task.nodes
            self.prover_gave_up = task.met_long_line
            return tuple.__new__(Proof, task.proof)
        prove_together(tasks, alpha, beta, self.settings)
        self.nodes += _nodes(tasks)
        self.prover_gave_up = any(task.met_long_line for task in tasks)
        lower, _, move = max(tasks, key=lambda task: task.bounds[0]).proof
        return Proof(lower, min(task.proof[1] for task in tasks), move)

    def has_prover(self, position: Position) -> bool:
        return position.game.core.has_prover and not self.prover_gave_up

    def deepen(
        self,
        position: Position,
        options: Mapping[str, int],
        first_depth: int,
        last_depth: int,
        only_move: int | None = None,
        *,
        nodes: int | None = None,
        observer: Observer | None = None,
    ) -> Task:
        """Search to each of the depths, and return the task whose iterations are the answer.

        `nodes` limits each thread in this search alone.
        """
        count = 1 if self.settings.textbook else self.threads  # Threads meet only in the table.
        tasks = self._tasks(position, count, nodes, observer)
        if options["selective"] or options["exhaustive"]:
            self._consult(tasks, position, with_book=self.deepens_with_book)
        if callable(self.settings.evaluation):
            for task in tasks:
                task.evaluate_with(*user_code.for_task(self.settings.evaluation, position))
        threads.run_together(
            tasks, lambda task: task.deepen(options, first_depth, last_depth, only_move)
        )
        self.nodes += _nodes(tasks)
        return tasks[0]

    def perft(self, position: Position, depth: int) -> int:
        if not position.game.fits_tree(position.record):
            raise TooLargeError("the position has too many moves to count one by one")
        [task] = self._tasks(position, 1, None, None)
        leaves = task.perft(depth)
        self.nodes += task.nodes
        if task.stopped:
            raise self.stopped()
        return leaves

    @property
    def time_ms(self) -> float:
        return (clock() - self.started) / 1e6

    @property
    def ms_left(self) -> float | None:
        return None if self.deadline is None else (self.deadline - clock()) / 1e6

    @property
    def is_spent(self) -> bool:
        """Whether the call was stopped or has reached a limit."""
        return (
            bool(self.cancel)
            or (self.deadline is not None and clock() >= self.deadline)
            or (self.node_limit is not None and self.nodes >= self.node_limit)
        )

    @contextmanager
    def within(self, share: float) -> Iterator[None]:
        """Allow a phase of the call only a share of the time that is left."""
        deadline = self.deadline
        if deadline is not None:
            self.deadline = deadline - int(max(deadline - clock(), 0) * (1 - share))
        try:
            yield
        finally:
            self.deadline = deadline

    def note_bounds(self, position: Position, proof: Proof) -> None:
        if position is self.subject:
            self.status = proof.as_values(position)

    def report(self, running_nodes: int = 0) -> None:
        if self.listener is not None:
            self.listener(Progress(self.nodes + running_nodes, self.time_ms, **self.status))

    def stopped(self, lower: int | None = None, upper: int | None = None) -> SearchStopped:
        return SearchStopped(lower, upper, self.nodes, self.time_ms)

    def _tasks(
        self, position: Position, count: int, nodes: int | None, observer: Observer | None
    ) -> list[Task]:
        if self.node_limit is not None:
            left = max(self.node_limit - self.nodes, 0)
            nodes = min(left, _NEVER_NODES if nodes is None else nodes)
        make = position.game.core.task
        tasks: list[Task] = []
        while (thread := len(tasks)) < count:
            tasks.append(
                make(position.record, self.table, self.cancel, self.deadline, nodes, thread)
            )
        if self.listener is not None:
            tasks[0].attend(partial(self._visit, tasks, observer))
        elif self.thread_id == threads.main_thread_id:
            tasks[0].attend(None)  # Only this thread can notice Ctrl-C.
        return tasks

    def _consult(self, tasks: list[Task], root: Position, *, with_book: bool) -> None:
        if (known := self.settings.known_scores(root, with_book=with_book)) is not None:
            for task in tasks:
                task.consult(*known)

    def _visit(self, tasks: list[Task], observer: Observer | None) -> None:
        if observer is not None:
            observer(tasks[0])
        self.report(_nodes(tasks))

    def _observe_proof(self, position: Position, task: Task) -> None:
        self.note_bounds(position, proof := Proof(*task.proof))
        if position is self.subject and task.forecast:
            share = min(task.nodes / task.forecast, 1)
            reach = _FIRST_TEST_SHARE if proof.lower <= 0 < proof.upper else _LATER_TEST_SHARE
            self.status = {**self.status, "fraction": share * reach}


def prove_together(tasks: list[Task], alpha: int, beta: int, settings: Settings) -> None:
    """Run one proof on a thread for each task, until any of them has finished it.

    Every thread starts at the root. They share a table, and divide the tree as they meet in it.
    """

    def prove(task: Task) -> None:
        if not settings.game_bounds:
            task.forgo_game_bounds()
        task.prove(alpha, beta, shared=len(tasks) > 1)

    threads.run_together(tasks, prove, any_finisher=True)


def _nodes(tasks: list[Task]) -> int:
    return sum([task.nodes for task in tasks])
