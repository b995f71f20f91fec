"""The line of text that `progress=True` keeps up to date on stderr."""

import sys
from collections.abc import Callable
from typing import TypeAlias

from zerosum.engine.results import Progress

ProgressArgument: TypeAlias = Callable[[Progress], object] | bool | None

_QUIET_MS = 200  # A call that is over by then shows nothing.
_TERMINAL_INTERVAL_MS = 100
_LOG_INTERVAL_MS = 1000
_BAR_WIDTH = 20


class ProgressLine:
    """Rewrites one line on a terminal, and adds a line a second to anything else."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._next_ms: float = _QUIET_MS
        self._width = 0

    def __call__(self, progress: Progress) -> None:
        if progress.time_ms < self._next_ms:
            return
        text = describe(progress)
        if self._on_terminal:
            self._next_ms = progress.time_ms + _TERMINAL_INTERVAL_MS
            print(f"\r{text:<{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(text)
        else:
            self._next_ms = progress.time_ms + _LOG_INTERVAL_MS
            print(text, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)


def describe(progress: Progress) -> str:
    seconds = progress.time_ms / 1000
    speed = progress.nodes / max(seconds, 1e-9) / 1e6
    parts = [f"{seconds:.1f} s", f"{progress.nodes:,} nodes", f"{speed:.1f} M/s"]
    if progress.fraction is not None:
        bar = "#" * int(progress.fraction * _BAR_WIDTH)
        parts.insert(0, f"[{bar:<{_BAR_WIDTH}}] {progress.fraction:4.0%}")
    if progress.depth is not None:
        parts.append(f"depth {progress.depth}, score {progress.score}")
    if progress.lower is not None:
        parts.append(f"value from {progress.lower} to {progress.upper}")
    return "  ".join(parts)
