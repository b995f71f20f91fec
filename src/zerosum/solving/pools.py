"""Where pieces run: what a job needs of a pool, and the pool of this machine's cores."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, Protocol

from zerosum.engine.cores import usable_cores
from zerosum.engine.settings import Settings
from zerosum.solving.pieces import Finding, Piece, Workbench


class Slot(NamedTuple):
    """A thread that can run one piece at a time."""

    process: str
    thread: int


class Pool(Protocol):
    def slots(self) -> Sequence[Slot]:
        """Return the slots that there are at the moment."""

    def submit(self, piece: Piece, slot: Slot) -> Future[Finding]: ...

    def halt(self) -> None:
        """Ask the running pieces to return early."""

    def close(self) -> None: ...


class LocalPool:
    """Threads that share one table. The prover runs without the GIL."""

    def __init__(self, settings: Settings, workers: int | None) -> None:
        self._slots = [Slot("", thread) for thread in range(workers or usable_cores())]
        self._bench = Workbench(settings)
        self._threads = ThreadPoolExecutor(len(self._slots), "zerosum")

    def slots(self) -> Sequence[Slot]:
        return self._slots

    def submit(self, piece: Piece, slot: Slot) -> Future[Finding]:
        return self._threads.submit(self._bench.run, piece)

    def halt(self) -> None:
        self._bench.halt()

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
