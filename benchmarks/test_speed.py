"""pytest-benchmark cases. Run them with `python -m pytest benchmarks`."""

import dataclasses
import math

import pytest

import zerosum as zs
from zerosum.bench.measure import branching_factor, measure
from zerosum.bench.suites import shipped_suites

SUITES = shipped_suites()
ONE_A_GAME = list({suite.game: suite for suite in SUITES}.values())
PERFT_LEAVES = 5_000_000
ROUNDS = 3


def each(suites):
    return pytest.mark.parametrize("suite", suites, ids=lambda suite: suite.name)


def note_rate(benchmark, name, count):
    if benchmark.stats:  # There are none under --benchmark-disable.
        benchmark.extra_info[name] = count / benchmark.stats.stats.median


def run_suite(benchmark, suite, **settings):
    engine = zs.Engine(book=False, **settings)
    run = benchmark.pedantic(measure, (suite, engine), rounds=ROUNDS)
    assert not run.wrong
    names = ("nodes", "nps", "depth", "ebf", "first_move_cutoff_rate", "table_hit_rate")
    benchmark.extra_info.update({name: getattr(run, name) for name in names})
    return run


@each(ONE_A_GAME)
@pytest.mark.benchmark(group="move generation", max_time=0.2)
def test_move_generation(benchmark, suite):
    positions = [case.position for case in suite.cases]
    moves = benchmark(lambda: [position.legal_moves() for position in positions])
    assert all(moves)
    note_rate(benchmark, "positions_per_s", len(positions))


@each(ONE_A_GAME)
@pytest.mark.benchmark(group="hashing", max_time=0.2)
def test_hashing(benchmark, suite):
    """Keys from scratch. Updating a key is part of playing a move, which perft times."""
    positions = [case.position for case in suite.cases]
    keys = benchmark(lambda: {position.key for position in positions})
    assert len(keys) == len(positions)
    note_rate(benchmark, "keys_per_s", len(positions))


@each(ONE_A_GAME)
@pytest.mark.benchmark(group="perft")
def test_perft(benchmark, suite):
    depth = int(math.log(PERFT_LEAVES, max(branching_factor(suite, 4), 3)))
    engine = zs.Engine(table_mb=0)
    leaves = benchmark.pedantic(engine.perft, (suite.cases[0].position, depth), rounds=ROUNDS)
    benchmark.extra_info.update(depth=depth, leaves=leaves)
    note_rate(benchmark, "nps", leaves)
    assert leaves > 0


@pytest.mark.parametrize("table_mb", [0, 1 / 16, 1, 64])
@pytest.mark.benchmark(group="table")
def test_table(benchmark, table_mb):
    """The same search with no table, with tables that fit in the caches, and with a large one."""
    [suite] = shipped_suites(["connect4-opening"])
    run = run_suite(benchmark, dataclasses.replace(suite, depth=12), table_mb=table_mb)
    assert (run.table_hit_rate > 0) == (table_mb > 0)


@each([suite for suite in SUITES if not suite.is_solved])
@pytest.mark.benchmark(group="search")
def test_search(benchmark, suite):
    assert run_suite(benchmark, suite).depth > 0


@each([suite for suite in SUITES if suite.is_solved])
@pytest.mark.benchmark(group="solve")
def test_solve(benchmark, suite):
    assert run_suite(benchmark, suite).answers == tuple(case.value for case in suite.cases)


@pytest.mark.parametrize("caller", [zs.Engine(), zs], ids=["engine", "module"])
@pytest.mark.parametrize(("verb", "arguments"), [("search", [1]), ("solve", [])])
@pytest.mark.benchmark(group="call overhead", max_time=0.2)
def test_call_overhead(benchmark, caller, verb, arguments):
    won_at_once = zs.game("connect4").position("121212")
    assert benchmark(getattr(caller, verb), won_at_once, *arguments).move == 0
