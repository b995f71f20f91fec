"""The line on stderr that says how a long call or verb is getting on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeAlias

from zerosum.engine.results import Progress

Listener: TypeAlias = Callable[[Progress], object]
ProgressArgument: TypeAlias = Listener | bool | None

_QUIET_MS = 200  # A call that is over by then shows nothing.
_TERMINAL_INTERVAL_MS = 100
_LOG_INTERVAL_MS = 1000
_BAR_WIDTH = 20


class StatusLine:
    """On a terminal each text replaces the last, and `close` wipes it. A log gets a line each."""

    def __init__(self, *, shown: bool = True) -> None:
        self._shown = shown
        self._on_terminal = shown and sys.stderr.isatty()
        self._width = 0

    def show(self, text: str) -> None:
        if self._on_terminal:
            print(f"\r{text:<{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(text)
        elif self._shown:
            print(text, file=sys.stderr, flush=True)

    def close(self) -> None:
        """Wipe the line, so that something else may be printed. `show` starts a new one."""
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0


class ProgressLine(StatusLine):
    """The listener that `progress=True` stands for."""

    _next_ms: float = _QUIET_MS

    def __call__(self, progress: Progress) -> None:
        if progress.time_ms >= self._next_ms:
            interval_ms = _TERMINAL_INTERVAL_MS if self._on_terminal else _LOG_INTERVAL_MS
            self._next_ms = progress.time_ms + interval_ms
            self.show(describe(progress))


def check_progress(progress: object) -> None:
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise TypeError(f"progress must be a function, True or False, not {progress!r}")


@contextmanager
def listening(progress: ProgressArgument) -> Iterator[Listener | None]:
    """Yield the function that a `progress` argument stands for, if any."""
    check_progress(progress)
    if progress is True:
        with closing(ProgressLine()) as line:
            yield line
    else:
        yield None if progress is False else progress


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
