"""What the default, selective search reports, and that what it calls proven is true."""

import pytest
from reference.connect4 import ConnectFour
from reference.mnk import MNK
from reference.solver import Answer
from support import (
    HANG_SECONDS,
    LATE_BOARDS,
    answer_of,
    late_samples,
    play_line,
    quiet_samples,
    solver_for,
    spec_of,
)

import zerosum as zs

START = zs.game("connect4").position()


def score_of(answer):
    if answer.outcome == "draw":
        return 0
    return zs.WIN - answer.plies_to_end if answer.outcome == "win" else answer.plies_to_end - zs.WIN


def assert_claims_only_the_truth(result, truth: Answer, context):
    if result.outcome is None:
        assert not result.exact, context
        assert result.plies_to_end is None, context
        return
    assert result.outcome == truth.outcome, context
    if result.exact:
        assert (result.score, result.plies_to_end) == (score_of(truth), truth.plies_to_end), context
    elif truth.outcome != "draw":
        assert result.plies_to_end >= truth.plies_to_end, context


@pytest.mark.parametrize("rules", LATE_BOARDS, ids=spec_of)
@pytest.mark.parametrize("threads", [1, 2])
def test_what_search_and_analyse_prove_agrees_with_brute_force(rules, threads):
    engine, solver = zs.Engine(table_mb=1, threads=threads), solver_for(rules)
    for case in late_samples(rules):
        truths = solver.solve_moves(case.state)
        for depth in (1, 2, 3, 5, 8, 20, 2):
            result = engine.search(case.position, depth)
            assert_claims_only_the_truth(result, solver.solve(case.state), (case, depth))
            assert_claims_only_the_truth(result, truths[result.move], (case, depth))
            for move, result in engine.analyse(case.position, depth).items():
                assert_claims_only_the_truth(result, truths[move], (case, depth, move))


@pytest.mark.parametrize(
    ("rules", "plies"),
    [
        (ConnectFour(), range(16, 32)),
        (ConnectFour(6, 5, cylinder=True), range(8, 20)),
        (ConnectFour(5, 4, connect=3), range(8)),
        (ConnectFour(9, 7), range(38, 48)),
        (MNK(4, 4, 3), range(6)),
    ],
    ids=spec_of,
)
def test_what_search_proves_in_the_middle_game_agrees_with_solve(engine, rules, plies):
    prover = zs.Engine(table_mb=4)
    for case in quiet_samples(rules, plies):
        truth = answer_of(prover.solve(case.position))
        for limit in ({"depth": 4}, {"depth": 11}, {"nodes": 3000}, {"time_ms": 5}):
            result = engine.search(case.position, **limit)
            assert_claims_only_the_truth(result, truth, (case, limit))
            play_line(case.position, result.pv)


@pytest.mark.parametrize("rules", LATE_BOARDS, ids=spec_of)
def test_with_time_to_spare_a_late_position_gets_an_exact_answer(engine, rules):
    solver = solver_for(rules)
    for case in late_samples(rules):
        result = engine.search(case.position, time_ms=HANG_SECONDS * 1000)
        assert result.exact, case
        assert result.score == score_of(solver.solve(case.state)), case
        assert result.move in solver.best_moves(case.state), case


@pytest.mark.parametrize("rules", [ConnectFour(), ConnectFour(10, 6), MNK(6, 5, 4)], ids=spec_of)
def test_the_pv_is_a_tuple_of_legal_moves_that_starts_with_the_move(engine, rules):
    for case in quiet_samples(rules, range(0, 20, 3)):
        result = engine.search(case.position, 6)
        assert type(result.pv) is tuple
        assert {type(move) for move in result.pv} == {int}
        assert result.pv[0] == result.move
        assert result.move_name == case.position.move_name(result.move)
        play_line(case.position, result.pv)  # raises on an illegal move


def test_the_figures_add_up_over_the_iterations(engine):
    result = engine.search(START, 8)
    assert result.depth == 8
    assert [iteration.depth for iteration in result.iterations] == list(range(1, 9))
    assert result.nodes == sum(iteration.nodes for iteration in result.iterations)
    assert (result.iterations[-1].score, result.iterations[-1].pv) == (result.score, result.pv)
    assert result.nps == pytest.approx(result.nodes / result.time_ms * 1000, rel=0.01)
    assert 1 < result.ebf < 7
    assert 0 < result.first_move_cutoff_rate <= 1
    assert 0 < result.table_hit_rate < 1


def test_without_a_table_there_are_no_table_hits():
    assert zs.Engine(table_mb=0).search(START, 6).table_hit_rate == 0


def test_an_unproven_result_has_no_outcome(engine):
    result = engine.search(zs.game("connect4:9x7").position(), 6)
    assert (result.outcome, result.plies_to_end, result.exact) == (None, None, False)


def test_depth_zero_gives_the_static_score_and_a_legal_move(engine):
    position = START.game.position("4444443")
    result = engine.search(position, 0)
    assert (result.score, result.depth) == (zs.evaluate(position), 0)
    assert result.move in position.legal_moves()


def test_deepening_stops_once_the_result_is_exact(engine):
    result = engine.search(START.game.position("445533"), 200)
    assert (result.exact, result.score) == (True, zs.WIN - 1)
    assert result.depth < 10


@pytest.mark.parametrize(
    ("spec", "line", "outcome", "plies_to_end", "score", "value"),
    [
        ("connect4", [0, 0, 1, 1, 2, 2, 3], "loss", 0, -zs.WIN, -18),
        ("tictactoe", [0, 1, 2, 3, 4, 5, 7, 6, 8], "loss", 0, -zs.WIN, -1),
        ("tictactoe", [0, 1, 2, 4, 3, 5, 7, 6, 8], "draw", None, 0, 0),
    ],
)
def test_a_finished_position_has_its_outcome_and_no_move(
    engine, spec, line, outcome, plies_to_end, score, value
):
    position = play_line(zs.game(spec).position(), line)
    result, solution = engine.search(position, 4), engine.solve(position, pv=True)
    for answer in (result, solution):
        assert (answer.move, answer.move_name, answer.pv) == (None, None, ())
        assert (answer.outcome, answer.plies_to_end) == (outcome, plies_to_end)
    assert (result.score, result.exact, solution.value) == (score, True, value)
    assert engine.analyse(position, 4) == engine.solve_moves(position) == {}
