"""Whether the difference between two runs is a change or noise."""

from __future__ import annotations

import dataclasses
import json
import math
import statistics
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from zerosum.bench.history import SavedRun, SavedSuite

MIN_REPEATS = 4  # With fewer on each side, no order of the times is rare enough to mean anything.

_Z_95 = statistics.NormalDist().inv_cdf(0.975)

Verdict = Literal["slower", "more nodes", "faster", "within threshold", "noise", "too few rounds"]


@dataclass(frozen=True)
class Change:
    """One suite, new over old: a ratio above 1 is worse."""

    suite: str
    nodes: float
    time: float
    time_interval: tuple[float, float] | None
    """At 95%; None if there were too few rounds to tell."""
    machine: float | None
    """The yardstick's ratio, which is already divided out of the times."""
    verdict: Verdict

    @property
    def is_regression(self) -> bool:
        return self.verdict in ("slower", "more nodes")


def compare(
    old: SavedRun, new: SavedRun, threshold: float = 0.05, *, interleaved: bool = False
) -> list[Change]:
    """Compare the suites whose work is the same in both runs.

    Runs that were `interleaved` shared the machine's moods, and need no yardstick.
    """
    before = {suite.workload: suite for suite in old.suites.values()}
    # Threads race, which makes their node counts as noisy as times.
    exact_nodes = old.settings.get("threads") == new.settings.get("threads") == 1
    return [
        _change(before[suite.workload], suite, threshold, interleaved, exact_nodes)
        for suite in new.suites.values()
        if suite.workload in before
    ]


def differences(old: SavedRun, new: SavedRun) -> list[str]:
    """Name what differs between two runs, other than the code."""
    before, after = ({"CPU": run.cpu, "build": run.build, **run.settings} for run in (old, new))
    done = {suite.workload for suite in old.suites.values()}
    return [
        f"{name} was {before[name]}, and is now {value}"
        for name, value in after.items()
        if before.get(name, value) != value
    ] + [
        f"{suite.name} is not compared: the other run did not do the same work"
        for suite in new.suites.values()
        if suite.workload not in done
    ]


def ratio_of(
    old: Sequence[float], new: Sequence[float]
) -> tuple[float, tuple[float, float] | None]:
    """The Hodges-Lehmann estimate of new over old, and its 95% Mann-Whitney interval.

    Both go by rank, so one round that was interrupted moves neither by much.
    """
    ratios = sorted(after / before for before in old for after in new)
    spread = math.sqrt(len(ratios) * (len(old) + len(new) + 1) / 12)
    rank = math.floor(len(ratios) / 2 - _Z_95 * spread + 0.5)
    enough = min(len(old), len(new)) >= MIN_REPEATS
    return statistics.median(ratios), (ratios[rank - 1], ratios[-rank]) if enough else None


class Baseline:
    """Another build of zerosum, run as a command between this one's measurements."""

    def __init__(self, command: Sequence[str]) -> None:
        if not command:
            raise ValueError("the baseline is a command that runs zerosum, and cannot be empty")
        self._command = command
        self._runs: list[SavedRun] = []

    def measure(self, arguments: Sequence[str]) -> None:
        """Run one round of `bench` with these arguments, or raise ChildProcessError."""
        command = [*self._command, "bench", *arguments, "--json"]
        try:
            process = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, check=False
            )
            if process.returncode:
                cause = process.stderr.decode(errors="replace").strip()[-500:]
                raise ValueError(f"it exited with {process.returncode}: {cause}")
            self._runs.append(SavedRun.from_json(json.loads(process.stdout)))
        except (OSError, ValueError) as error:
            raise ChildProcessError(f"the baseline gave no run: {error}") from None

    def run(self) -> SavedRun:
        """The rounds so far, as one run."""
        suites: dict[str, SavedSuite] = {}
        for suite in (suite for run in self._runs for suite in run.suites.values()):
            earlier = suites.get(suite.name)
            suites[suite.name] = dataclasses.replace(
                suite,
                costs_ms=(earlier.costs_ms if earlier else ()) + suite.costs_ms,
                yardstick_ms=(earlier.yardstick_ms if earlier else ()) + suite.yardstick_ms,
            )
        return dataclasses.replace(self._runs[0], suites=suites)


def _change(
    old: SavedSuite, new: SavedSuite, threshold: float, interleaved: bool, exact_nodes: bool
) -> Change:
    time, interval = ratio_of(*(s.costs_ms if interleaved else _in_yards(s) for s in (old, new)))
    machine = None if interleaved else ratio_of(old.yardstick_ms, new.yardstick_ms)[0]
    nodes = max(new.nodes, 1) / max(old.nodes, 1)
    low, high = interval or (0, math.inf)
    verdict: Verdict
    if low > 1 and time > 1 + threshold:
        verdict = "slower"
    elif exact_nodes and nodes > 1 + threshold and high >= 1:
        verdict = "more nodes"  # They are forgiven only if they are shown to take less time.
    elif interval is None:
        verdict = "too few rounds"
    elif low <= 1 <= high:
        verdict = "noise"
    else:
        verdict = "faster" if time < 1 / (1 + threshold) else "within threshold"
    return Change(new.name, nodes, time, interval, machine, verdict)


def _in_yards(suite: SavedSuite) -> list[float]:
    return [time / yard for time, yard in zip(suite.costs_ms, suite.yardstick_ms, strict=True)]
