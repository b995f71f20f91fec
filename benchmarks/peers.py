"""Solve the same Connect Four positions with zerosum and its peers, and print ratios of time.

    python benchmarks/peers.py
    python benchmarks/peers.py --solver ./c4solver --positions hard.txt --count 40
    python benchmarks/peers.py --solver ./c4-6x5 --game connect4:6x5 --empty-board

Exits with 1 if any values disagree, a line of a file is bad, or a peer fails while it runs.
"""

import argparse
import json
import math
import statistics
import sys
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path

from solvers import (
    BitBully,
    Command,
    EasyAI,
    OpenSpiel,
    PeerError,
    Zerosum,
    empty_cells,
    trivial_position,
)

import zerosum as zs
from zerosum.bench.generate import generate
from zerosum.bench.runs import commit, cpu_name
from zerosum.bench.suites import Case, shipped_suites

PACKAGES = {"bitbully": BitBully, "easyai": EasyAI, "openspiel": OpenSpiel}
TURNS = 10  # The solvers take turns this often within a set, so that they share any slow spell.
# A peer's time that is small beside what was taken off it is mostly the noise of that.
LEAST_SHARE_OF_IDLE = 0.3
ROW = "{:<22} {:>9} {:<12} {:>10} {:>12} {:>14} {:>8}  {}"


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("--game", type=zs.game, default="connect4", help="such as connect4:6x5")
    add("--positions", type=Path, action="append", default=[], metavar="FILE", help="repeatable")
    add("--empty-board", action="store_true", help="solve the start")
    add("--count", type=positive, help="take the first so many positions of each set")
    add("--solver", action="append", default=[], metavar="COMMAND", help="repeatable")
    add("--peer", choices=PACKAGES, action="append", help="all, unless --solver is given")
    add("--repeats", type=positive, default=1, help="rounds, of which the median ratio counts")
    add("--threads", type=positive, default=1, help="zerosum's")
    add("--table-mb", type=positive, default=64, help="zerosum's")
    add("--timeout-s", type=positive, default=3600, help="for one answer of a --solver")
    add("--json", action="store_true", help="print an object a line")
    given = parser.parse_args()
    if not isinstance(given.game, zs.ConnectFour):
        parser.error("the peers solve Connect Four")
    if given.game != zs.ConnectFour() and not (given.positions or given.empty_board):
        parser.error("give --positions or --empty-board for this board")
    return given


def positive(text):
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def position_sets(given, faults):
    sets = {}
    for path in given.positions:
        name = str(path) if path.stem in sets else path.stem
        sets[name] = list(islice(read_cases(given.game, path, faults), given.count))
    if given.empty_board:
        sets["empty board"] = [Case(given.game.position())]
    if not sets:
        [suite] = shipped_suites(["connect4-solve"])
        sets[suite.name] = suite.cases[: given.count]
        sets["endgame"] = generate(given.game, given.count or 10, (30, 30), nodes=(10, 10**6))
    return sets


def read_cases(game, path, faults):
    for line in zs.read_positions(game, path):
        if line.position is None:
            faults.append(f"{path}, line {line.number}: {line.error}")
        elif line.position.is_over or "/" in line.position.text:
            faults.append(f"{path}, line {line.number}: peers need the moves of an open game")
        else:
            yield Case(line.position, line.expected)


def start_peers(given, stack):
    wanted = given.peer or ([] if given.solver else PACKAGES)
    makers = [(PACKAGES[name].name, PACKAGES[name], ()) for name in wanted]
    makers += [(command, Command, (command, given.timeout_s)) for command in given.solver]
    for name, make, arguments in makers:
        try:
            yield stack.enter_context(closing(make(given.game, *arguments)))
        except PeerError as error:
            print(f"skipped: {name} {error}", file=sys.stderr)


def race(ours, peer, cases):
    """Return our seconds, the peer's, and the disagreements."""
    seconds = {ours: 0.0, peer: 0.0}
    values = {ours: [], peer: []}
    size = math.ceil(len(cases) / TURNS)
    for turn, first in enumerate(range(0, len(cases), size)):
        positions = [case.position for case in cases[first : first + size]]
        for solver in (ours, peer) if turn % 2 else (peer, ours):
            found, spent = solver.solve(positions)
            values[solver] += found
            seconds[solver] += spent
    seen = zs.Outcome.of if peer.weak else int
    disagreements = [
        f"{case.position.text!r}: zerosum {mine}, {peer.name} {theirs}, given {case.value}"
        for case, mine, theirs in zip(cases, values[ours], values[peer], strict=True)
        if seen(mine) != seen(theirs) or case.value not in (None, mine)
    ]
    return seconds[ours], seconds[peer], disagreements


def compare(ours, peer, name, cases, repeats, faults):
    ours.nodes = 0
    rounds = [race(ours, peer, cases) for _ in range(repeats)]
    disagreements = list(dict.fromkeys(each for *_, found in rounds for each in found))
    faults += disagreements
    ratios = [theirs / mine for mine, theirs, _ in rounds]
    peer_s = statistics.median(theirs for _, theirs, _ in rounds)
    idle_s = statistics.fmean(peer.idle_s) if isinstance(peer, Command) else 0
    is_measurable = peer_s > LEAST_SHARE_OF_IDLE * idle_s * len(cases)
    return {
        "set": name,
        "positions": len(cases),
        "peer": peer.name,
        "peer_s": peer_s,
        "zerosum_s": statistics.median(mine for mine, *_ in rounds),
        "zerosum_nodes": ours.nodes // repeats,
        "ratio": statistics.median(ratios) if is_measurable else None,
        "ratios": ratios if is_measurable else [],
        "agree": not disagreements,
        "idle_s": idle_s,
    }


def as_text(row):
    notes = ["values agree" if row["agree"] else "VALUES DISAGREE"]
    if len(row["ratios"]) > 1:
        notes.append(f"ratios {min(row['ratios']):.2f} to {max(row['ratios']):.2f}")
    if row["idle_s"]:
        notes.append(f"{1000 * row['idle_s']:.2f} ms a line taken off the peer")
    if row["ratio"] is None:
        notes.append("too little is left for a ratio")
    ratio = "-" if row["ratio"] is None else f"{row['ratio']:.2f}"
    times = (f"{row[side]:.4f}" for side in ("peer_s", "zerosum_s"))
    figures = (*times, f"{row['zerosum_nodes']:,}", ratio)
    return ROW.format(row["set"], row["positions"], row["peer"], *figures, "; ".join(notes))


def main():
    given = parse_arguments()
    faults = []
    try:
        sets = position_sets(given, faults)
        ours = Zerosum(threads=given.threads, table_mb=given.table_mb)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    faults += [f"{name} has no positions" for name, cases in sets.items() if not cases]
    ours.solve([given.game.position(trivial_position(given.game))])  # Loads the compiled game.
    if not given.json:
        print(f"{given.game}; {cpu_name()}; {zs.cpu_build()} build; commit {commit()}")
        header = ("set", "positions", "peer", "peer s", "zerosum s", "zerosum nodes", "ratio", "")
        print(ROW.format(*header).rstrip())

    with ExitStack() as stack:
        for peer in start_peers(given, stack):
            for name, cases in sets.items():
                if not cases:
                    continue
                reach = peer.most_empty_cells or math.inf
                if max(empty_cells(case.position) for case in cases) > reach:
                    print(f"skipped: {peer.name} is too slow for {name}", file=sys.stderr)
                    continue
                try:
                    row = compare(ours, peer, name, cases, given.repeats, faults)
                except PeerError as error:
                    faults.append(f"{peer.name} {error}")
                    break
                print(json.dumps(row) if given.json else as_text(row), flush=True)
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
