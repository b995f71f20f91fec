"""Exact answers, on every position of small boards and on late positions of large ones."""

import pytest
from reference.connect4 import ConnectFour
from reference.mnk import MNK
from reference.rules import replay
from reference.solver import Solver
from reference.tree import reachable
from support import LATE_BOARDS, answer_of, late_samples, play_line, sample, solver_for, spec_of

import zerosum as zs

SMALL_BOARDS = [
    ConnectFour(3, 7, connect=3),  # high enough to expose mistakes about row parity
    ConnectFour(4, 3, connect=3),
    ConnectFour(4, 3, connect=3, cylinder=True),
    ConnectFour(3, 4, connect=3, cylinder=True),
    ConnectFour(5, 2, cylinder=True),
    ConnectFour(4, 4),  # the smallest board with diagonals of four
    ConnectFour(2, 7),
    MNK(),
]
late_boards = pytest.mark.parametrize("rules", LATE_BOARDS, ids=spec_of)


@pytest.mark.parametrize("rules", SMALL_BOARDS, ids=spec_of)
def test_every_position_of_a_small_board_is_solved_exactly(engine, rules):
    solver = Solver(rules)
    positions = {(): sample(rules).position}
    for state, line in reachable(rules).items():
        if line:
            positions[line] = positions[line[:-1]].play(line[-1])
        solution = engine.solve(positions[line])
        assert answer_of(solution) == solver.solve(state), line
        assert solution.move in (solver.best_moves(state) or {None}), line


@late_boards
@pytest.mark.parametrize(
    ("table_mb", "threads"), [(1, 1), (0.001, 1), (0, 1), (1, 2), (0.001, 4)], ids=str
)
def test_late_positions_are_solved_exactly_with_any_table_and_threads(rules, table_mb, threads):
    engine, solver = zs.Engine(table_mb=table_mb, threads=threads), solver_for(rules)
    for case in late_samples(rules):
        solution = engine.solve(case.position)
        assert answer_of(solution) == solver.solve(case.state), case
        assert solution.move in solver.best_moves(case.state), case
        assert solution.move_name == case.position.move_name(solution.move)


@late_boards
def test_a_weak_solve_gives_the_outcome_and_a_move_that_keeps_it(engine, rules):
    solver = solver_for(rules)
    for case in late_samples(rules):
        solution = engine.solve(case.position, weak=True)
        outcome = solver.solve(case.state).outcome
        assert answer_of(solution) == (outcome, None, None), case
        assert solver.solve_moves(case.state)[solution.move].outcome == outcome, case


@late_boards
def test_a_weak_solve_leaves_nothing_that_misleads_a_strong_one(engine, rules):
    for case in late_samples(rules):
        engine.solve(case.position, weak=True)
        assert answer_of(engine.solve(case.position)) == solver_for(rules).solve(case.state), case


@late_boards
def test_solve_moves_answers_for_the_mover_and_counts_the_move(engine, rules):
    for case in late_samples(rules):
        solutions = engine.solve_moves(case.position)
        answers = {move: answer_of(solution) for move, solution in solutions.items()}
        assert answers == solver_for(rules).solve_moves(case.state), case


@late_boards
def test_weak_solve_moves_gives_the_outcome_of_each_move(engine, rules):
    for case in late_samples(rules):
        answers = solver_for(rules).solve_moves(case.state)
        solutions = engine.solve_moves(case.position, weak=True)
        assert {move: answer_of(solution) for move, solution in solutions.items()} == {
            move: (answer.outcome, None, None) for move, answer in answers.items()
        }, case


@late_boards
def test_the_whole_pv_is_perfect_play_to_the_end(engine, rules):
    solver = solver_for(rules)
    for case in late_samples(rules):
        solution = engine.solve(case.position, pv=True)
        assert solution.pv[0] == solution.move, case
        for ply, move in enumerate(solution.pv):
            assert move in solver.best_moves(replay(rules, solution.pv[:ply], case.state)), case
        assert play_line(case.position, solution.pv).is_over, case
        assert solution.plies_to_end in (None, len(solution.pv)), case


@late_boards
def test_the_pv_of_each_move_starts_with_it_and_reaches_the_end(engine, rules):
    for case in late_samples(rules):
        for move, solution in engine.solve_moves(case.position, pv=True).items():
            assert solution.pv[0] == solution.move == move, case
            assert play_line(case.position, solution.pv).is_over, case
            assert solution.plies_to_end in (None, len(solution.pv)), case


@pytest.mark.parametrize("height", [20, 63, 127])
def test_the_longest_games_fit_in_a_pv(engine, height):
    solution = engine.solve(zs.ConnectFour(width=1, height=height).position(), pv=True)
    assert (solution.value, solution.pv) == (0, (0,) * height)
