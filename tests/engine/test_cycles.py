"""Games in which a position can come round again: whatever the engine calls proven is true."""

import functools
import random

import pytest
from reference.morris import POINTS, Board, Morris
from reference.retrograde import solve_all
from reference.solver import DRAW, OPPOSITE, Answer, Solver
from reference.tictactwo import TicTacTwo
from support import answer_of, guarded, play_line, spec_of

import zerosum as zs

SMALL = [TicTacTwo(3, 3, pieces=3, unlock=3), TicTacTwo(3, 3, pieces=4, unlock=1)]
MORRIS = zs.game("morris")
answers_of = functools.cache(solve_all)


def position_of(rules, state):
    return zs.game(rules.spec).from_array(state.cells, state.turn, (state.top, state.left))


def some_states(rules, each):
    """A few unfinished states for every answer that the game has."""
    by_answer = {}
    for state, answer in sorted(answers_of(rules).items()):
        if rules.moves(state):
            by_answer.setdefault(answer, []).append(state)
    rng = random.Random(rules.spec)
    return [rng.choice(states) for states in by_answer.values() for _ in range(each)]


def answer_after(rules, state, move):
    outcome, plies, value = answers_of(rules)[rules.play(state, move)]
    return DRAW if outcome == "draw" else Answer(OPPOSITE[outcome], plies + 1, -value)


def assert_claims_are_true(found, truth):
    assert found.outcome in (None, truth.outcome)
    if found.exact:
        assert found.plies_to_end == truth.plies_to_end
    elif found.outcome is not None:
        assert found.plies_to_end >= truth.plies_to_end


@pytest.mark.parametrize("rules", SMALL, ids=spec_of)
@pytest.mark.parametrize("settings", [{"table_mb": 4}, {"table_mb": 0.01}, {"threads": 2}], ids=str)
def test_solve_agrees_with_brute_force_whatever_the_table_holds(rules, settings):
    engine = zs.Engine(**settings)
    for state in some_states(rules, 4):
        solution = guarded(engine.solve, position_of(rules, state))
        truth = answers_of(rules)[state]
        assert answer_of(solution) == truth == answer_after(rules, state, solution.move), state


@pytest.mark.parametrize("rules", SMALL, ids=spec_of)
def test_search_and_analyse_claim_only_what_is_true(engine, rules):
    for state in some_states(rules, 25):
        position = position_of(rules, state)
        assert_claims_are_true(engine.search(position, depth=9), answers_of(rules)[state])
        for move, found in engine.analyse(position, depth=9).items():
            assert_claims_are_true(found, answer_after(rules, state, move))


def test_move_that_lets_the_opponent_shift_back_is_still_a_win(engine):
    position = zs.game("tictactwo").position("-----------XX--OO--O----- 1 0 X")
    solutions = guarded(engine.analyse, position, depth=5)
    for move, found in solutions.items():
        engine.clear()
        alone = engine.search(position.play(move), depth=4)
        if alone.outcome is not None and alone.plies_to_end <= 4:
            assert found.plies_to_end == alone.plies_to_end + 1, found.move_name


def test_endless_play_is_proven_a_draw_and_its_line_comes_round():
    assert guarded(zs.solve, zs.game("tictactwo:4x4,pieces=3").position()).outcome == "draw"
    start = zs.game(SMALL[0].spec).position()
    line = guarded(zs.solve, start, pv=True).pv
    assert play_line(start, line) in [play_line(start, line[:plies]) for plies in range(len(line))]


@pytest.mark.parametrize("spec", ["tictactwo", "morris"])
def test_solve_out_of_reach_stops_without_a_guess(spec):
    with pytest.raises(zs.SearchStopped) as stop:
        guarded(zs.solve, zs.game(spec).position(), time_ms=50)
    assert (stop.value.lower, stop.value.upper) == (-1, 1)


def morris_ending(rng, men, quiet):
    """Random men, as the reference and as the engine hold them."""
    points = rng.sample(POINTS, sum(men))
    sides = frozenset(points[: men[0]]), frozenset(points[men[0] :])
    state = Board(sides, (0, 0), 0, (None,) * quiet)
    diagram = MORRIS.from_array(Morris().rows(state), 0, (0, 0)).text
    return state, MORRIS.position(f"{diagram} quiet={quiet}")


def morris_wins(plies, count):
    """Endings of three men each that White wins in so many plies."""
    rng, engine, found = random.Random(plies), zs.Engine(table_mb=1), []
    while len(found) < count:
        _, position = morris_ending(rng, (3, 3), 0)
        result = engine.search(position, depth=plies)
        if (result.outcome, result.plies_to_end) == ("win", plies):
            found.append(position)
    return found


def test_morris_near_the_quiet_limit_agrees_with_brute_force(engine):
    rng = random.Random(0)
    for _ in range(12):
        state, position = morris_ending(rng, (3, 3), 98)
        assert answer_of(engine.solve(position)) == Solver(Morris()).solve(state)


def test_stored_morris_win_is_not_reused_when_too_few_plies_are_left(engine):
    for position in morris_wins(5, 3):
        for quiet, outcome in [(0, "win"), (96, "draw"), (95, "win"), (97, "draw")]:
            later = MORRIS.position(f"{position.text} quiet={quiet}")
            assert guarded(engine.solve, later).outcome == outcome


@pytest.mark.parametrize("selective", [True, False])
def test_stored_morris_win_is_not_reused_through_a_third_occurrence(selective):
    # Unlike PVS, plain alpha-beta trusts the table on the best line too.
    engine = zs.Engine(table_mb=4, algorithm="alphabeta", selective=selective)
    for position in morris_wins(5, 3):
        line = zs.search(position, depth=5).pv
        diagram, _, _, side, *_ = play_line(position, line[:3]).text.split()
        for times in range(3):
            later = MORRIS.position(f"{position.text} quiet=9" + f" seen={diagram}:{side}" * times)
            found = engine.search(later, depth=5)
            fresh = zs.search(later, depth=5, table_mb=0, selective=selective)
            assert found.plies_to_end == fresh.plies_to_end
            assert play_line(later, line[:3]).is_over == (times == 2)


class Quagmire:
    """A state is the last move, and the ply on a dial. All moves are noisy, so depth 1 is huge."""

    def start(self):
        return 0, 0

    def turn(self, state):
        return state[1] % 2

    def moves(self, state):
        return range(24)

    def play(self, state, move):
        return move, (state[1] + 1) % 10

    def result(self, state):
        return None

    def evaluate(self, state):
        return -100 - state[0]

    def is_noisy(self, state, move):
        return True


def test_a_depth_that_never_ends_does_not_hold_up_the_proof_of_a_draw(engine):
    def give_up(progress):
        assert progress.nodes < 400_000

    solution = engine.solve(zs.CustomGame(Quagmire()).position(), progress=give_up)
    assert solution.outcome == "draw"
