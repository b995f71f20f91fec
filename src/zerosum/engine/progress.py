"""The `progress` argument: a function to call now and then, or True for a line on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from zerosum.engine.results import Progress
from zerosum.support.status_line import StatusLine

Listener: TypeAlias = Callable[[Progress], object]
ProgressArgument: TypeAlias = Listener | bool | None

_FORECAST_MS = 3000  # A time left is shown once this much has been seen.
_QUIET_MS = 200  # A call that is over by then shows nothing.
_TERMINAL_INTERVAL_MS = 100
_LOG_INTERVAL_MS = 1000
_BAR_WIDTH = 20


class ProgressLine(StatusLine):
    """The listener that `progress=True` stands for."""

    _next_ms: float = _QUIET_MS
    _start: tuple[float, float] | None = None  # the time, and the share that earlier runs had done

    def __call__(self, progress: Progress) -> None:
        if self._start is None:
            self._start = (0, 0) if progress.nodes else (progress.time_ms, progress.fraction or 0)
        if progress.time_ms >= self._next_ms:
            interval_ms = _TERMINAL_INTERVAL_MS if self.on_terminal else _LOG_INTERVAL_MS
            self._next_ms = progress.time_ms + interval_ms
            self.show(describe(progress) + self._time_left(progress))

    def _time_left(self, progress: Progress) -> str:
        (started_ms, inherited), fraction = self._start or (0, 0), progress.fraction or 0
        spent_ms = progress.time_ms - started_ms
        if spent_ms < _FORECAST_MS or not inherited < fraction < 1:
            return ""
        seconds = spent_ms / 1000 * (1 - fraction) / (fraction - inherited)
        return f"  about {_roughly(seconds)} left"


def listener_of(progress: ProgressArgument) -> Listener | None:
    """Return the function that a `progress` argument stands for, if any."""
    if isinstance(progress, bool):
        return ProgressLine() if progress else None
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, True or False, not {progress!r}")
    return progress


@contextmanager
def listening(progress: ProgressArgument) -> Iterator[Listener | None]:
    """Yield the same, and wipe the line afterwards."""
    listener = listener_of(progress)
    try:
        yield listener
    finally:
        if isinstance(listener, ProgressLine):
            listener.close()


def _roughly(seconds: float) -> str:
    for unit, size in ("days", 86_400), ("h", 3600), ("min", 60):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"


def describe(progress: Progress) -> str:
    seconds = progress.time_ms / 1000
    speed = progress.nodes / max(seconds, 1e-9) / 1e6
    parts = [f"{seconds:.1f} s"]
    if progress.nodes or progress.fraction is None:
        parts += [f"{progress.nodes:,} nodes", f"{speed:.1f} M/s"]
    if progress.fraction is not None:
        bar = "#" * int(progress.fraction * _BAR_WIDTH)
        parts.insert(0, f"[{bar:<{_BAR_WIDTH}}] {progress.fraction:4.0%}")
    if progress.depth is not None:
        parts.append(f"depth {progress.depth}, score {progress.score}")
    if progress.lower is not None:
        parts.append(f"value from {progress.lower} to {progress.upper}")
    return "  ".join(parts)
