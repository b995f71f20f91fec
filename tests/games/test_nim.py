"""Nim and subtraction games: rules, notation, and the formulas against search and brute force."""

import io
import json
import random
from itertools import product

import pytest
from reference.nim import Heaps
from reference.solver import Solver
from reference.tree import perft
from support import answer_of, guarded, spec_of
from typer.testing import CliRunner

import zerosum as zs
from zerosum.cli import app

BILLION = 10**9
GAMES = [
    Heaps(),
    Heaps(misere=True),
    Heaps(take=(1, 2, 3)),
    Heaps(take=(2, 3)),
    Heaps(take=(2, 5, 7)),
]
SMALL_HEAPS = [*product(range(6), repeat=3), *product(range(1, 4), repeat=4), (9, 14), (23,)]


def at(spec, *heaps):
    return zs.game(spec).from_array(heaps)


@pytest.mark.parametrize("rules", GAMES, ids=spec_of)
def test_heaps_move_and_count_as_the_reference_does(engine, rules):
    for heaps in SMALL_HEAPS[::7]:
        state, position = (heaps, 0), at(rules.spec, *heaps)
        assert position.legal_moves() == rules.moves(state)
        assert position.winner == rules.winner(state)
        assert engine.perft(position, 3) == perft(rules, state, 3)
        for move in rules.moves(state):
            assert position.play(move).to_array().tolist() == rules.rows(rules.play(state, move))


@pytest.mark.parametrize("rules", GAMES, ids=spec_of)
def test_formula_and_tree_search_agree_with_brute_force(engine, rules):
    solver = Solver(rules)
    for heaps in SMALL_HEAPS:
        position, expected = at(rules.spec, *heaps), solver.solve((heaps, 0))
        solution = engine.solve(position, pv=True)
        assert (answer_of(solution), solution.nodes) == (expected, 0), heaps
        assert len(solution.pv) == expected.plies_to_end
        if not position.is_over:
            found = engine.search(position, depth=sum(heaps))
            assert (found.outcome, found.plies_to_end) == expected[:2], heaps
            assert found.nodes > 0


@pytest.mark.parametrize(
    ("spec", "text", "outcome"),
    [
        ("nim", "3,4,5", "win"),
        ("nim", "1,2,3", "loss"),
        ("nim", "1,1", "loss"),
        ("nim:misere", "1,1", "win"),
        ("nim:misere", "0", "win"),
        ("subtraction:take=2/3", "1", "loss"),
    ],
)
def test_known_heaps_have_their_outcome(spec, text, outcome):
    assert zs.solve(zs.game(spec).position(text)).outcome == outcome


def test_player_stuck_with_stones_left_has_lost():
    position = at("subtraction:take=2/3", 4)
    assert zs.solve(position).move_name == zs.search(position, depth=4).move_name == "1-3"
    assert position.play("3").winner == 0


def test_one_two_or_three_loses_exactly_on_multiples_of_four(engine):
    for size in [*range(30), *range(BILLION, BILLION + 8), 10**18]:
        assert (engine.solve(at("subtraction", size)).outcome == "loss") == (size % 4 == 0)


@pytest.mark.parametrize("take", [(2, 4, 7), (4, 9, 12), (1, 4, 9, 16, 25), (2, 5, 7)])
def test_periodic_grundy_values_match_the_plain_recurrence(engine, take):
    values = []
    for size in range(3000):
        reachable = {values[size - count] for count in take if count <= size}
        values.append(min(set(range(len(take) + 1)) - reachable))
    rng = random.Random(sum(take))
    for _ in range(200):
        one, other = rng.randrange(100, 3000), rng.randrange(100, 3000)
        solution = engine.solve(zs.Subtraction(take).from_array([one, other]))
        assert (solution.outcome == "loss") == (values[one] == values[other])


@pytest.mark.parametrize("spec", ["nim", "nim:misere", "subtraction:take=1/3/4"])
@pytest.mark.parametrize("limits", [{}, {"time_ms": 0}, {"seed": 1}])
def test_heaps_of_a_billion_are_answered_without_search(spec, limits):
    position = at(spec, BILLION, BILLION, BILLION + 2)
    for found in (guarded(zs.solve, position, **limits), guarded(zs.search, position, **limits)):
        assert (found.outcome, found.plies_to_end, found.nodes) == ("win", None, 0)
        assert zs.solve(position.play(found.move_name)).outcome == "loss"


@pytest.mark.parametrize("limits", [{"depth": 3}, {"nodes": 10}, {"selective": False}])
def test_search_that_cannot_list_the_moves_uses_the_formula_whatever_the_limit(limits):
    assert guarded(zs.search, at("nim", BILLION, 7), **limits).move_name == f"1-{BILLION - 7}"


def test_short_win_from_a_huge_heap_has_its_length():
    solution = zs.solve(at("nim", BILLION, 2), pv=True)
    assert solution.plies_to_end == len(solution.pv) == 5


@pytest.mark.parametrize(
    "verb",
    [
        zs.Position.legal_moves,
        zs.solve_moves,
        zs.analyse,
        lambda position: zs.perft(position, 1),
        lambda position: zs.solve(position, pv=True),
    ],
)
def test_verb_that_would_list_a_billion_moves_is_refused(verb):
    with pytest.raises(zs.TooLargeError, match=r"2,000,000,000 moves|too long|too many"):
        guarded(verb, at("nim", BILLION, BILLION))


def test_every_move_of_heaps_too_large_for_the_tree_is_scored():
    results = zs.analyse(at("nim", 600, 3), depth=2)
    assert len(results) == 603
    assert [found.move_name for found in results.values() if found.outcome == "win"] == ["1-597"]


def test_command_line_solves_and_refuses_huge_heaps():
    for verb in ("solve", "search"):
        run = CliRunner().invoke(app, [verb, "nim", f"{BILLION},5", "--json"])
        assert json.loads(run.stdout)["move"] == f"1-{BILLION - 5}"
    refused = CliRunner().invoke(app, ["solve", "nim", str(BILLION), "--all-moves"])
    assert refused.exit_code == 2
    assert "1,000,000,000 moves" in refused.stderr


@pytest.mark.parametrize(
    ("spec", "move", "cause"),
    [
        ("nim", "1-4", "1-4 is illegal: heap 1 holds 3"),
        ("nim", "4-1", "the heaps are 1 to 3"),
        ("nim", "1-0", "at least one stone"),
        ("nim", "2", '"1-3" takes 3 from heap 1'),
        ("subtraction", "4", "1-4 is illegal: a move takes 1 or 2 or 3"),
    ],
)
def test_illegal_take_names_the_move_and_the_rule(spec, move, cause):
    with pytest.raises(zs.IllegalMoveError, match=cause):
        zs.game(spec).position().play(move)


@pytest.mark.parametrize("text", ["3,-4", "3,4.5", "3,four", "3," + "9" * 19, "3," + "9" * 5000])
def test_bad_heap_in_a_text_is_named(text):
    with pytest.raises(zs.InvalidPositionError, match="heap 2 is"):
        zs.Nim().position(text)


@pytest.mark.parametrize("heaps", [[], [1] * 501, [[1, 2]], [1.5], [float("nan")], ["3"], [-1], 3])
def test_bad_array_of_heaps_is_refused(heaps):
    with pytest.raises(zs.InvalidPositionError, match="heap"):
        zs.Nim().from_array(heaps)


@pytest.mark.parametrize("take", ["0/1", "1//2", "one", "10001"])
def test_bad_amounts_are_refused(take):
    with pytest.raises(zs.InvalidGameError, match="take"):
        zs.game(f"subtraction:take={take}")


def test_last_heap_in_a_file_is_never_taken_for_a_value():
    text = b'3,4,1\n3, 4, 1 O -1\n"3,4",1\n21\t1\n3 4 1\n3 4\n'
    lines = list(zs.read_positions(zs.Nim(), io.BufferedReader(io.BytesIO(text))))
    assert [(line.position.text, line.expected) for line in lines[:4]] == [
        ("3,4,1", None),
        ("3,4,1 O", -1),
        ("3,4", 1),
        ("21", 1),
    ]
    assert ["join the heaps with commas" in line.error for line in lines[4:]] == [True, True]
