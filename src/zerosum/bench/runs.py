"""A run: suites measured in turn, round after round, with a note of what ran them."""

from __future__ import annotations

import dataclasses
import hashlib
import platform
import re
import statistics
import subprocess
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timezone
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from zerosum._core import cpu_build
from zerosum.bench.measure import Measurement, measure
from zerosum.bench.suites import Suite
from zerosum.engine import Engine

FORMAT = 1


@dataclass
class Rounds:
    """One suite's measurements, and the yardstick's time around each."""

    measurements: list[Measurement] = field(default_factory=list)
    yardstick_ms: list[float] = field(default_factory=list)

    @property
    def typical(self) -> Measurement:
        """The round with the median time, and the wrong answers of every round."""
        by_time = sorted(self.measurements, key=lambda each: each.time_ms)
        wrong = dict.fromkeys(message for each in by_time for message in each.wrong)
        return dataclasses.replace(by_time[(len(by_time) - 1) // 2], wrong=tuple(wrong))

    def to_json(self) -> dict[str, Any]:
        typical = self.typical
        fields = dataclasses.asdict(typical)
        del fields["answers"], fields["cost_ms"]
        return fields | {
            "nps": typical.nps,
            "ideal_ebf": typical.ideal_ebf,
            "costs_ms": [each.cost_ms for each in self.measurements],
            "yardstick_ms": self.yardstick_ms,
        }


def run_rounds(
    suites: Sequence[Suite],
    engine: Engine,
    repeats: int = 1,
    before_each: Callable[[Suite, int], object] = lambda suite, round_number: None,
) -> list[Rounds]:
    """Measure every suite once a round, so that a slow spell spoils no suite's every sample."""
    all_rounds = [Rounds() for _ in suites]
    for round_number in range(repeats):
        for suite, rounds in zip(suites, all_rounds, strict=True):
            before_each(suite, round_number)
            before = yardstick_ms()
            rounds.measurements.append(measure(suite, engine))
            rounds.yardstick_ms.append(statistics.fmean((before, yardstick_ms())))
    return all_rounds


def describe_run(
    all_rounds: Sequence[Rounds], engine: Engine, label: str | None, signature: int | None
) -> dict[str, Any]:
    """Return what `--json` prints and `--save` stores."""
    return {
        "format": FORMAT,
        "time": datetime.now(timezone.utc).isoformat(timespec="seconds"),
        "label": label,
        "version": version("zerosum"),
        "commit": commit(),
        "cpu": cpu_name(),
        "build": cpu_build(),
        "python": platform.python_version(),
        "settings": engine.settings.arguments(),
        "signature": signature,
        "suites": [rounds.to_json() for rounds in all_rounds],
    }


def yardstick_ms() -> float:
    """Time a fixed piece of branchy work that no change to the engine can touch.

    A saved run cannot be interleaved with a later one, but both can be interleaved with this.
    """
    data = _yardstick_data()
    started = time.thread_time()
    zlib.compress(data, 6)
    return 1000 * (time.thread_time() - started)


@cache
def _yardstick_data() -> bytes:
    sixteen_letters = bytes(range(16)) * 16
    return hashlib.shake_128().digest(600_000).translate(sixteen_letters)


def commit() -> str | None:
    """The commit that this package was checked out at, if it runs from a checkout."""
    here = Path(__file__)

    def git(*words: str) -> str:
        return subprocess.run(
            ["git", *words], cwd=here.parent, capture_output=True, text=True, check=True, timeout=10
        ).stdout.strip()

    try:
        # An installed copy may lie inside some other project's repository.
        git("ls-files", "--error-unmatch", "suites.py")
        return git("describe", "--always", "--dirty", "--exclude=*")
    except (OSError, subprocess.SubprocessError):
        return None


def cpu_name() -> str:
    with suppress(OSError):
        info = Path("/proc/cpuinfo").read_text(encoding="utf-8", errors="replace")
        if found := re.search(r"^model name\s*:\s*(.+)", info, re.MULTILINE):
            return found[1]
    return platform.processor() or platform.machine()
