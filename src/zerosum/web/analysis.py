"""An analysis that reports as it deepens."""

from __future__ import annotations

from typing import NamedTuple

from zerosum.engine import Engine, Progress
from zerosum.games import Position
from zerosum.web import views
from zerosum.web.limits import TABLE_MB
from zerosum.web.searches import Channel

_SHORTEST_GAP_MS = 50
_LONGEST_GAP_MS = 400


class _Line(NamedTuple):
    depth: int
    score: int
    exact: bool
    pv: tuple[int, ...]


def analyse(position: Position, depth: int | None, time_ms: int, channel: Channel) -> None:
    """Send the scores of all moves after each depth, and once more at the end."""
    rounds = _Rounds(position, channel)
    engine = Engine(table_mb=TABLE_MB)
    results = engine.analyse(position, depth, time_ms, progress=rounds.listen)
    rounds.shown = {move: _Line(r.depth, r.score, r.exact, r.pv) for move, r in results.items()}
    nodes = sum(result.nodes for result in results.values())
    rounds.send(nodes, max(result.time_ms for result in results.values()), done=True)


class _Rounds:
    """The engine deepens all moves in step, and reports each alone. This gathers the rounds."""

    def __init__(self, position: Position, channel: Channel) -> None:
        self.shown: dict[int, _Line] = {}  # Scores compare only at equal depth.
        self._position, self._channel = position, channel
        self._count = len(position.legal_moves())
        self._latest: dict[int, _Line] = {}
        self._nodes_after = [0]  # By depth.
        self._sent_ms = 0.0
        self._has_news = False

    def listen(self, progress: Progress) -> None:
        self._channel.check()
        if progress.depth and progress.score is not None and progress.pv:
            self._note(_Line(progress.depth, progress.score, False, progress.pv), progress.nodes)
        gap_ms = _SHORTEST_GAP_MS if self._has_news else _LONGEST_GAP_MS
        if self.shown and progress.time_ms - self._sent_ms >= gap_ms:
            self.send(progress.nodes, progress.time_ms, done=False)

    def send(self, nodes: int, time_ms: float, *, done: bool) -> None:
        self._sent_ms, self._has_news = time_ms, False
        lines = sorted(self.shown.values(), key=lambda line: -line.score)
        depth = max(line.depth for line in lines)
        self._channel.send(
            {
                "done": done,
                "depth": depth,
                "nodes": nodes,
                "time_ms": time_ms,
                "nps": 1000 * nodes / time_ms if time_ms else 0,
                "ebf": self._ebf(depth),
                "moves": [views.line_fields(self._position, *line[1:]) for line in lines],
            }
        )

    def _note(self, line: _Line, nodes: int) -> None:
        earlier = self._latest.get(line.pv[0])
        if earlier is not None and earlier.depth >= line.depth:
            return
        if line.depth >= len(self._nodes_after):
            if len(self._latest) == self._count:
                self.shown, self._has_news = dict(self._latest), True
            self._nodes_after += [nodes] * (1 + line.depth - len(self._nodes_after))
        self._latest[line.pv[0]] = line
        self._nodes_after[line.depth] = nodes

    def _ebf(self, depth: int) -> float | None:
        """The growth in nodes a ply, over two plies, which evens out odd and even."""
        if not 3 <= depth < len(self._nodes_after):
            return None
        return float((self._nodes_after[depth] / max(self._nodes_after[depth - 2], 1)) ** 0.5)
