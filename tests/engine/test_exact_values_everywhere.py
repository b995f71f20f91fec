"""Exact values depend on the position alone: not on threads, table, history or CPU build."""

import functools
import json

import pytest
from reference.connect4 import ConnectFour
from reference.mnk import MNK
from support import (
    LATE_BOARDS,
    answer_of,
    late_samples,
    play_line,
    quiet_samples,
    run_python,
    solver_for,
)

import zerosum as zs

BUILDS = ["portable", "avx2", "avx512bw", "avx512"]
# Too early for brute force, and early enough to fill a tiny table and keep several threads busy.
MIDDLE_GAMES = {
    ConnectFour(): range(14, 22),
    ConnectFour(6, 4): range(4),
    ConnectFour(5, 5, cylinder=True): range(4, 8),
    ConnectFour(9, 5): range(20, 24),
    ConnectFour(8, 8): range(36, 40),
    ConnectFour(6, 5, connect=5): range(8, 10),
    MNK(4, 4, 4): range(2, 5),
}

REPORT = """
    import functools, json, sys
    import zerosum as zs

    engine = zs.Engine(table_mb=4, selective=False)
    rows = []
    for spec, line in json.load(sys.stdin):
        position = functools.reduce(lambda p, move: p.play(move), line, zs.game(spec).position())
        score = engine.search(position, 4).score
        rows.append([engine.solve(position).value, score, engine.perft(position, 3), position.key])
    print(json.dumps({"build": zs.cpu_build(), "rows": rows}))
"""

# Boards past 64 bits: whole bytes a column or packed, full to the last bit, shifts past a word.
WIDE_REPORT = """
    import json, random
    import zerosum as zs

    def is_calm(position):
        moves = position.legal_moves()
        return moves and not any(position.play(move).is_over for move in moves)

    rng, engine, rows = random.Random(1), zs.Engine(table_mb=1, threads=1), []
    sizes = "10x6 16x7 8x8 5x15 9x8 25x4 4x31 3x40 9x7,cylinder 5x24,cylinder 11x6,connect=5"
    for size in sizes.split():
        game = zs.game(f"connect4:{size}")
        for _ in range(6):
            position = game.position()
            while position.ply < game.width * game.height - 24:
                children = [position.play(move) for move in position.legal_moves()]
                rng.shuffle(children)
                if (child := next(filter(is_calm, children), None)) is None:
                    break
                position = child
            solution = engine.solve(position)
            rows.append([solution.value, solution.nodes, engine.search(position, 6).nodes])
    print(json.dumps(rows))
"""


@functools.cache
def solved_middle_games():
    cases = [case for rules, plies in MIDDLE_GAMES.items() for case in quiet_samples(rules, plies)]
    return [(case, answer_of(zs.Engine(table_mb=4).solve(case.position))) for case in cases]


@pytest.mark.parametrize(("table_mb", "threads"), [(0.001, 1), (0.05, 3), (4, 2), (4, 8)], ids=str)
def test_threads_and_table_size_change_no_value(table_mb, threads):
    engine = zs.Engine(table_mb=table_mb, threads=threads)
    for case, answer in solved_middle_games():
        assert answer_of(engine.solve(case.position)) == answer, case


def test_searches_and_proofs_on_one_engine_do_not_mislead_each_other():
    engine = zs.Engine(table_mb=0.05, selective=False)
    for case, answer in solved_middle_games():
        score = engine.search(case.position, 7).score
        assert answer_of(engine.solve(case.position)) == answer, case
        assert engine.search(case.position, 7).score == score, case


def test_one_engine_keeps_apart_games_with_the_same_stones():
    variants = ["5x4", "5x4,connect=3", "5x4,cylinder", "5x4,connect=5", "4x4", "4x5", "6x4", "5x5"]
    positions = [play_line(zs.game(f"connect4:{name}").position(), [0, 1]) for name in variants]

    def verdict(engine, position):
        return engine.search(position, 6).score, engine.solve(position).value

    shared = zs.Engine(table_mb=4, selective=False)
    expected = [verdict(zs.Engine(table_mb=4, selective=False), each) for each in positions]
    assert [verdict(shared, position) for position in positions] == expected


@pytest.mark.parametrize("build", BUILDS)
def test_every_cpu_build_gives_the_same_answers(build):
    if build not in zs.cpu_builds():
        pytest.skip(f"this CPU cannot run the {build} build")
    solved = solved_middle_games() + [
        (case, solver_for(rules).solve(case.state))
        for rules in LATE_BOARDS
        for case in late_samples(rules)
    ]
    request = json.dumps([(case.rules.spec, case.line) for case, _ in solved])
    process = run_python(REPORT, stdin=request, ZEROSUM_CPU=build)
    assert process.returncode == 0, process.stderr
    report = json.loads(process.stdout)
    assert report["build"] == build
    engine = zs.Engine(table_mb=4, selective=False)
    for (case, answer), row in zip(solved, report["rows"], strict=True):
        position = case.position
        score = engine.search(position, 4).score
        assert row == [answer.value, score, engine.perft(position, 3), position.key], case


@pytest.mark.parametrize("build", zs.cpu_builds()[1:])
def test_two_words_a_lane_search_the_same_nodes_as_plain_integers(build):
    vector, plain = (run_python(WIDE_REPORT, ZEROSUM_CPU=each) for each in (build, "portable"))
    assert vector.returncode == plain.returncode == 0, vector.stderr + plain.stderr
    assert vector.stdout == plain.stdout
    assert sum(nodes for _, nodes, _ in json.loads(plain.stdout)) > 20_000


def test_the_build_in_use_is_one_that_this_cpu_can_run():
    assert {"portable", zs.cpu_build()} <= set(zs.cpu_builds()) <= set(BUILDS)


@pytest.mark.parametrize("build", sorted({"z80", *BUILDS} - set(zs.cpu_builds())))
def test_asking_for_a_build_that_cannot_run_is_an_error_at_import(build):
    process = run_python("import zerosum", ZEROSUM_CPU=build)
    assert process.returncode == 1
    assert "ZEROSUM_CPU" in process.stderr.splitlines()[-1]
    assert build in process.stderr.splitlines()[-1]
