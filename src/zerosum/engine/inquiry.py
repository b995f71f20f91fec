"""What a search has found out about a position or one of its moves, over any number of tasks."""

from __future__ import annotations

import operator
from typing import Any, NamedTuple

from zerosum._core import DECISIVE, Task
from zerosum.engine import proving, scores
from zerosum.engine.call import Call
from zerosum.engine.results import Iteration, Outcome, SearchResult
from zerosum.games import Position

_EBF_PLIES = 4
_LINE_SHARE = 0.1  # Of the time left after a proof, for finding the line that follows its move.


class Effort(NamedTuple):
    """The figures of one iteration, in the order of the compiled search's totals."""

    nodes: int = 0
    nanoseconds: int = 0
    cutoffs: int = 0
    first_move_cutoffs: int = 0
    probes: int = 0
    hits: int = 0


class Inquiry:
    """The best answer so far. With `only_move`, the position is searched as if it had no other."""

    def __init__(self, call: Call, position: Position, only_move: int | None = None) -> None:
        self.call = call
        self.position = position
        self.only_move = only_move
        self.depth = 0
        self.score: int | None = None
        self.exact = position.is_over
        self.pv: tuple[int, ...] = () if only_move is None else (only_move,)
        self._iterations: list[Iteration] = []
        self._efforts: list[Effort] = []
        self._nodes = 0
        self._is_proven_win = False

    @property
    def is_decided(self) -> bool:
        return self.score is not None and abs(self.score) >= DECISIVE

    def search(self, last_depth: int) -> Task:
        """Search from the next depth to the last. `accept` takes in the results."""
        call, first_depth, before = self.call, self.depth + 1, self.call.nodes
        settings = call.settings.for_search
        [task, *_] = call.run(
            self.position,
            lambda task: task.deepen(settings, first_depth, last_depth, self.only_move),
            self._news,
        )
        self._nodes += call.nodes - before
        return task

    def accept(self, task: Task) -> None:
        self.pv = self.pv or (task.move,)
        earlier: tuple[int, ...] = Effort()
        for depth, score, exact, line, totals in task.iterations():
            effort = Effort(*map(operator.sub, totals, earlier))
            self._iterations.append(self._iteration(depth, score, line, effort))
            self._efforts.append(effort)
            self.depth, earlier = depth, totals
            if exact or not (self._is_proven_win and score < (self.score or 0)):
                self.score, self.exact, self.pv = score, exact, line
                self._is_proven_win |= score >= DECISIVE  # A later depth may prune it away.

    def prove(self) -> None:
        """Ask the prover. Short of an exact score, a proven win is still worth keeping."""
        call, before = self.call, self.call.nodes
        start = self.position if self.only_move is None else self.position.play(self.only_move)
        found = proving.prove(call, start, lambda _: self._news())
        if found.is_exact:
            found = proving.choose_among_ties(call, start, found, lambda _: self._news())
        with call.within(_LINE_SHARE):
            line = proving.best_line(call, start, found, lambda _: self._news())
        if self.only_move is not None:
            found = proving.before_move(self.position, self.only_move, start, found)
            line.insert(0, self.only_move)
        if found.move is not None and (found.is_exact or found.lower > max(self.score or 0, 0)):
            self.score, self.exact = found.lower, found.is_exact
            self.pv = tuple(line) or (found.move,)
            self._is_proven_win = found.lower > 0
        self._nodes += call.nodes - before

    def result(self) -> SearchResult:
        position = self.position
        score = self._static_score() if self.score is None else self.score
        is_proven = self.exact or abs(score) >= DECISIVE
        pv = self.pv or tuple(position.legal_moves()[:1])
        total = Effort(*map(sum, zip(*self._efforts, strict=True)))
        time_ms = self.call.time_ms
        return SearchResult(
            move=pv[0] if pv else None,
            move_name=position.move_name(pv[0]) if pv else None,
            score=score,
            outcome=Outcome.of(score) if is_proven else None,
            plies_to_end=scores.plies_to_end(position, score),
            exact=self.exact and abs(score) != DECISIVE,
            pv=pv,
            depth=self.depth,
            nodes=self._nodes,
            time_ms=time_ms,
            nps=_ratio(self.call.nodes * 1000, time_ms),
            ebf=self._ebf(),
            first_move_cutoff_rate=_ratio(total.first_move_cutoffs, total.cutoffs),
            table_hit_rate=_ratio(total.hits, total.probes),
            iterations=tuple(self._iterations),
        )

    def _static_score(self) -> int:
        if self.only_move is None:
            return self.call.evaluate(self.position)
        child = self.position.play(self.only_move)
        return scores.before_move(self.position, child, self.call.evaluate(child))

    def _news(self, task: Task | None = None) -> dict[str, Any]:
        if task is not None and (done := task.iterations()):
            depth, score, _, line, _ = done[-1]
            return {"depth": depth, "score": score, "pv": line}
        return {"depth": self.depth, "score": self.score, "pv": self.pv} if self.depth else {}

    def _iteration(
        self, depth: int, score: int, line: tuple[int, ...], effort: Effort
    ) -> Iteration:
        return Iteration(
            depth=depth,
            move=line[0],
            move_name=self.position.move_name(line[0]),
            score=score,
            pv=line,
            nodes=effort.nodes,
            time_ms=effort.nanoseconds / 1e6,
            nps=_ratio(effort.nodes * 1e9, effort.nanoseconds),
            ebf=effort.nodes / (self._efforts[-1].nodes if self._efforts else 1),
            first_move_cutoff_rate=_ratio(effort.first_move_cutoffs, effort.cutoffs),
            table_hit_rate=_ratio(effort.hits, effort.probes),
        )

    def _ebf(self) -> float:
        if not self._efforts:
            return 0.0
        nodes = [1, *(effort.nodes for effort in self._efforts)]  # Depth 0 is the root alone.
        plies = min(_EBF_PLIES, len(self._efforts) // 2 * 2) or 1
        return float((nodes[-1] / nodes[-1 - plies]) ** (1 / plies))


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
