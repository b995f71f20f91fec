"""The report's figures."""

from __future__ import annotations

from collections.abc import Sequence

from zerosum.bench.history import SavedRun
from zerosum.bench.ladder import Ladder
from zerosum.bench.measure import Measurement, knuth_moore
from zerosum.bench.scaling import Scaling
from zerosum.errors import MissingExtraError

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator
except ImportError:
    raise MissingExtraError("the report", "plot") from None

_RUNS_SHOWN = 30
_TITLE_LENGTH = 16
_MARKERS = "os^D"


def depth_figure(measurement: Measurement) -> Figure:
    figure, (nodes, ebf) = _figure(2)
    b = measurement.branching or 1
    depths = [each.depth for each in measurement.by_depth]
    nodes.semilogy(depths, [b**d for d in depths], ":", color="0.4", label=f"b^d, b = {b:.1f}")
    nodes.plot(depths, [knuth_moore(b, d) for d in depths], "--", color="0.4", label="Knuth-Moore")
    nodes.plot(depths, [each.nodes for each in measurement.by_depth], "o-", label="measured")
    nodes.set(title="Nodes against depth", xlabel="depth", ylabel="nodes a position")

    ebf.axhline(b, linestyle=":", color="0.4", label="b")
    ebf.axhline(b**0.5, linestyle="--", color="0.4", label="sqrt(b)")
    ebf.axhline(measurement.ebf or 0, color="C1", label=f"summary, {measurement.ebf:.2f}")
    ebf.plot(depths, [each.ebf for each in measurement.by_depth], "o-", label="measured")
    ebf.set(title="EBF by depth", xlabel="depth", ylabel="nodes(d) / nodes(d-1)", ylim=(0, None))
    for axes in (nodes, ebf):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.legend()
    return figure


def ladder_figure(ladder: Ladder) -> Figure:
    figure, (rungs, orderings) = _figure(2)
    rungs.barh([r.name for r in ladder.rungs], [r.nodes for r in ladder.rungs], log=True)
    rungs.invert_yaxis()
    rungs.set(title=f"Ladder at depth {ladder.depth}", xlabel="nodes")
    names = [f"{each.name}\n{each.formula}" for each in ladder.orderings]
    orderings.bar(names, [each.nodes for each in ladder.orderings], 0.6, log=True, label="nodes")
    orderings.plot(
        names, [each.theory for each in ladder.orderings], "C1D", label="theory's leaves"
    )
    orderings.set(title="Alpha-beta by move ordering", ylabel="nodes a position")
    orderings.legend()
    return figure


def history_figure(runs: Sequence[SavedRun]) -> Figure:
    """Follow the suites of the last run back, through the runs that did the same work."""
    runs = runs[-_RUNS_SHOWN:]
    figure, (speed, ebf) = _figure(2, height=4.6)
    for index, suite in enumerate(runs[-1].suites.values()):
        points = {
            number: each
            for number, run in enumerate(runs)
            for each in run.suites.values()
            if each.workload == suite.workload
        }
        style = f"C{index % 10}{_MARKERS[index // 10 % len(_MARKERS)]}-"
        millions = [each.nps / 1e6 for each in points.values()]
        speed.plot(list(points), millions, style, label=suite.name)
        if suite.ebf is not None:
            ebf.plot(list(points), [each.ebf or 0 for each in points.values()], style)
    speed.set(title="Speed across the history", ylabel="million nodes/s")
    ebf.set(title="EBF across the history", ylabel="summary EBF")
    titles = [run.title[:_TITLE_LENGTH] for run in runs]
    for axes in (speed, ebf):
        axes.set_xticks(range(len(runs)), titles, rotation=45, ha="right", parse_math=False)
        axes.set(xlim=(-0.5, len(runs) - 0.5), ylim=(0, 1.1 * axes.get_ylim()[1]))
    legend = figure.legend(*speed.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure


def scaling_figure(scaling: Scaling) -> Figure:
    figure, (threads, nodes, time) = _figure(3)
    counts = [point.setting for point in scaling.threads]
    speedups = [scaling.threads[0].time_ms / point.time_ms for point in scaling.threads]
    threads.plot(counts, counts, "--", color="0.4", label="ideal")
    threads.plot(counts, speedups, "o-", label="measured")
    threads.set(title="Threads", xlabel="threads", ylabel="speed-up", xticks=counts, ylim=(0, None))
    threads.legend()
    sizes = [point.setting for point in scaling.table_mb]
    for axes, unit, values in (
        (nodes, "million nodes", [point.nodes / 1e6 for point in scaling.table_mb]),
        (time, "ms", [point.time_ms for point in scaling.table_mb]),
    ):
        axes.semilogx(sizes, values, "o-")
        axes.set(title="Table size", xlabel="MiB", ylabel=unit, ylim=(0, 1.1 * max(values) or 1))
        axes.set_xticks(sizes, [f"{size:.2g}" for size in sizes])
        axes.minorticks_off()
    return figure


def _figure(panels: int, height: float = 3.4) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(10, height), layout="constrained")
    all_axes = [figure.add_subplot(1, panels, number + 1) for number in range(panels)]
    for axes in all_axes:
        axes.grid(color="0.92")
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
    return figure, all_axes
