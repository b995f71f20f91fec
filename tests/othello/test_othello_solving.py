"""Othello's prover and search against plain minimax, each other and published values."""

import functools
import random

import pytest
from reference.othello import Othello, value
from reference.rules import replay
from support import guarded, play_line, run_python

import zerosum as zs

MUST_PASS = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8"


def late_lines(size, empties, count):
    """Random lines to unfinished positions, many of them lopsided and full of stable discs."""
    rng = random.Random(f"{size} {empties}")
    while count:
        position, line = zs.Othello(size).position(), []
        while not position.is_over and (position.to_array() == 0).sum() > empties:
            line.append(rng.choice(position.legal_moves()))
            position = position.play(line[-1])
        if not position.is_over:
            count -= 1
            yield position, line


def margin_of(score):
    return score and score - (29500 if score > 0 else -29500)


def test_4x4_is_lost_by_ten():
    solution = zs.solve(zs.Othello(4).position())
    assert (solution.value, solution.outcome, solution.plies_to_end) == (-10, "loss", None)


def test_every_4x4_position_after_one_opening_has_its_minimax_value(engine):
    """The other three openings are its mirror images."""
    rules = Othello(4)
    waiting = [(rules.play(rules.start(), 1), zs.Othello(4).position("b1"))]
    seen = set()
    for state, position in waiting:
        if state not in seen:
            seen.add(state)
            engine.clear()
            assert engine.solve(position).value == value(rules, state), position
            waiting += [(rules.play(state, m), position.play(m)) for m in position.legal_moves()]
    assert len(seen) > 10_000


@pytest.mark.parametrize("size", [6, 8])
@pytest.mark.parametrize("empties", [1, 2, 3, 4, 6, 8])
def test_the_value_of_each_move_is_its_minimax_value(engine, size, empties):
    rules = Othello(size)
    for position, line in late_lines(size, empties, 3 if empties > 6 else 15):
        state = replay(rules, line)
        expected = {move: -value(rules, rules.play(state, move)) for move in rules.moves(state)}
        found = engine.solve_moves(position)
        assert {move: solution.value for move, solution in found.items()} == expected, position
        assert expected[engine.solve(position).move] == max(expected.values()), position


@pytest.mark.parametrize("size", [6, 8])
@pytest.mark.parametrize(("empties", "count"), [(9, 150), (12, 20), (14, 2)])
def test_the_prover_agrees_with_a_plain_search_to_the_end(engine, size, empties, count):
    """The plain search knows nothing of stable discs, the last cells or looking ahead."""
    plain = zs.Engine(table_mb=4, selective=False)
    for position, _ in late_lines(size, empties, count):
        result = plain.search(position, depth=2 * empties)
        assert result.exact
        assert engine.solve(position).value == margin_of(result.score), position
        assert engine.solve(position, weak=True).outcome == result.outcome, position


def test_the_best_line_ends_with_the_value():
    rules = Othello()
    for position, line in late_lines(8, 14, 8):
        solution = zs.solve(position, pv=True, table_mb=4)
        assert play_line(position, solution.pv).is_over
        end = replay(rules, [*line, *solution.pv])
        assert value(rules, end) * (-1) ** len(solution.pv) == solution.value


def test_threads_and_cpu_builds_give_the_same_values():
    positions = [position for position, _ in late_lines(8, 16, 4)]
    values = [zs.solve(position).value for position in positions]
    assert [zs.solve(position, threads=3).value for position in positions] == values
    code = """
        import sys, zerosum as zs
        print(*(zs.solve(zs.Othello().position(text)).value for text in sys.argv[1:]))
    """
    process = run_python(code, *(position.text for position in positions), ZEROSUM_CPU="portable")
    assert process.stdout.split() == [str(number) for number in values], process.stderr


def test_what_one_size_of_board_left_in_the_table_does_not_mislead_another(engine):
    small = zs.Othello(4).position("b1a1a2")
    rows = [[0, *row, 0] for row in [[0] * 4, *small.to_array().tolist(), [0] * 4]]
    engine.solve(small)
    with pytest.raises(zs.SearchStopped):
        engine.solve(zs.Othello(6).from_array(rows, small.turn), time_ms=20)


@pytest.mark.parametrize(
    ("name", "numbers"),
    [("fforum-1-19", range(19)), ("fforum-20-39", range(5)), ("fforum-40-59", [0, 19])],
)
def test_ffo_problems_have_their_published_values(shared_data, name, numbers):
    lines = list(zs.read_positions(zs.Othello(), shared_data / "othello" / f"{name}.obf"))
    assert [line.error for line in lines if line.error] == []
    for number in numbers:
        assert zs.solve(lines[number].position).value == lines[number].expected


@pytest.mark.parametrize("text", ["", MUST_PASS])
def test_a_solve_out_of_reach_stops_with_true_bounds(text):
    with pytest.raises(zs.SearchStopped) as stop:
        guarded(zs.solve, zs.Othello().position(text), time_ms=30)
    assert (stop.value.lower, stop.value.upper) == (-64, 64)


@pytest.mark.parametrize("size", [6, 8])
def test_a_shallow_search_plays_the_last_cells_out_and_claims_no_proof(engine, size):
    for position, _ in late_lines(size, 11, 40):
        found, margin = zs.search(position, 5, table_mb=1), engine.solve(position).value
        assert (found.score, found.outcome) == (100 * margin, None), position


@pytest.mark.parametrize("empties", [5, 11, 13])
def test_a_deep_search_still_proves_the_margin(engine, empties):
    for position, _ in late_lines(8, empties, 5):
        found = zs.search(position, 60, table_mb=4)
        assert (found.exact, margin_of(found.score)) == (True, engine.solve(position).value)


def test_a_timed_search_proves_an_endgame():
    [(position, _)] = late_lines(8, 12, 1)
    result = guarded(zs.search, position, time_ms=30_000)
    assert result.exact
    assert margin_of(result.score) == zs.solve(position).value


@functools.cache
def minimax(position, depth):
    if depth == 0 or position.is_over:
        return zs.evaluate(position)
    return max(-minimax(position.play(move), depth - 1) for move in position.legal_moves())


@pytest.mark.parametrize(
    "settings", [{}, {"table_mb": 0}, {"algorithm": "alphabeta"}, {"algorithm": "minimax"}]
)
def test_a_fixed_depth_gives_the_minimax_score(settings):
    positions = [position for n in (40, 20, 4) for position, _ in late_lines(8, n, 1)]
    for position in [*positions, zs.Othello().position(MUST_PASS)]:
        result = zs.search(position, depth=4, selective=False, **settings)
        assert result.score == minimax(position, 4), position
