"""A solve that is split into pieces gives the answers of a plain one, for about as many nodes."""

import pytest
from reference.connect4 import ConnectFour
from reference.mnk import MNK
from support import answer_of, guarded, late_samples, play_line, solver_for, spec_of

import zerosum as zs

BOARDS = [
    ConnectFour(7, 6),
    ConnectFour(10, 6),
    ConnectFour(5, 4, connect=3),
    ConnectFour(4, 6, cylinder=True),
    ConnectFour(7, 6, cylinder=True),
    MNK(4, 4, 3),
]
# Splits nearly every position, down to the end of the game.
CRUMBS = {"piece_nodes": 2, "table_mb": 1, "workers": 3}


@pytest.mark.parametrize("rules", BOARDS, ids=spec_of)
def test_value_and_line_match_brute_force(rules):
    solver = solver_for(rules)
    for case in late_samples(rules):
        solution = zs.solve_in_pieces(case.position, pv=True, **CRUMBS)
        assert answer_of(solution) == solver.solve(case.state), case
        state = case.state
        for move in solution.pv:
            assert move in solver.best_moves(state), case
            state = rules.play(state, move)
        assert rules.moves(state) == []


@pytest.mark.parametrize("rules", BOARDS, ids=spec_of)
def test_each_moves_value_matches_brute_force(rules):
    for case in late_samples(rules)[:3]:
        expected = solver_for(rules).solve_moves(case.state)
        found = zs.solve_moves_in_pieces(case.position, **CRUMBS)
        assert {move: answer_of(each) for move, each in found.items()} == expected, case


@pytest.mark.parametrize("rules", BOARDS, ids=spec_of)
def test_no_guess_changes_the_answer(rules):
    for case in late_samples(rules)[:3]:
        expected = solver_for(rules).solve(case.state)
        for guess in [-1000, -3, -1, 1, 2, 1000]:
            solution = zs.solve_in_pieces(case.position, guess=guess, **CRUMBS)
            assert answer_of(solution) == expected, (case, guess)
            assert solution.move in solver_for(rules).best_moves(case.state), (case, guess)
            weak = zs.solve_in_pieces(case.position, guess=guess, weak=True, **CRUMBS)
            assert weak.outcome == solution.outcome, (case, guess)


def test_right_guess_spares_the_tests_that_lead_up_to_it():
    position = zs.game("connect4:6x6").position()
    options = {"workers": 1, "table_mb": 16, "piece_nodes": 5000}
    unguided = zs.solve_in_pieces(position, **options)
    guided = zs.solve_in_pieces(position, guess=unguided.value, **options)
    assert guided.value == unguided.value
    assert guided.nodes < unguided.nodes


@pytest.mark.parametrize("moves", ["", "1", "12", "5", "554", "112233"])
@pytest.mark.parametrize("spec", ["connect4:5x4", "connect4:5x4,cylinder"])
def test_weak_solve_gives_the_outcome_and_a_move_that_keeps_it(spec, moves, engine):
    position = zs.game(spec).position(moves)
    solution = zs.solve_in_pieces(position, weak=True, piece_nodes=100, table_mb=1)
    each = engine.solve_moves(position)
    assert solution.value is None
    assert solution.outcome == engine.solve(position).outcome == each[solution.move].outcome


def test_first_moves_are_the_published_ones():
    found = zs.solve_moves_in_pieces(zs.game("connect4:5x4").position(), pv=True, piece_nodes=300)
    assert [each.value for each in found.values()] == [-1, 0, 0, 0, -1]
    assert play_line(zs.game("connect4:5x4").position(), found[4].pv).winner == 1


def test_finished_position_has_no_move():
    position = zs.game("connect4").position("1122334")
    solution = zs.solve_in_pieces(position)
    assert (solution.outcome, solution.plies_to_end, solution.move) == ("loss", 0, None)
    assert zs.solve_moves_in_pieces(position) == {}


@pytest.mark.parametrize("spec", ["connect4:6x5", "connect4:7x4"])
def test_splitting_keeps_the_cutoffs(spec):
    position = zs.game(spec).position()
    single = zs.solve(position, table_mb=16)
    split = zs.solve_in_pieces(position, workers=1, table_mb=16, piece_nodes=single.nodes // 40)
    assert split.value == single.value
    assert split.nodes < 1.5 * single.nodes


def test_confirming_run_does_without_the_bounds_and_the_first_runs_journal(tmp_path):
    options = {"workers": 1, "table_mb": 4}
    [first] = zs.sweep(6, 4, journal=tmp_path / "j", **options)
    [second] = zs.sweep(6, 4, game_bounds=False, **options)
    assert first.value == second.value
    assert first.nodes < second.nodes
    with pytest.raises(zs.InvalidFileError, match="without game bounds"):
        zs.sweep(6, 4, journal=tmp_path / "j", game_bounds=False, **options)


def test_time_limit_ends_a_running_piece_and_gives_bounds():
    position = zs.game("connect4:10x6").position()
    with pytest.raises(zs.SearchStopped) as stop:
        guarded(zs.solve_in_pieces, position, time_ms=20, piece_nodes=10**15, table_mb=1)
    assert -30 <= stop.value.lower <= 1 <= stop.value.upper <= 30


def test_progress_ends_at_the_value():
    reports = []
    position = zs.game("connect4:6x4").position()
    zs.solve_in_pieces(position, piece_nodes=500, table_mb=1, progress=reports.append)
    assert any(0 < report.fraction < 1 for report in reports)
    assert all(report.lower <= -1 <= report.upper for report in reports)
    assert (reports[-1].fraction, reports[-1].lower, reports[-1].upper) == (1, -1, -1)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"workers": 0}, ValueError, "workers"),
        ({"piece_nodes": 0}, ValueError, "piece_nodes"),
        ({"guess": 0.5}, TypeError, "guess"),
        ({"progress": "yes"}, TypeError, "progress"),
        ({"table_mb": 10**9}, zs.TooLargeError, "1,000,000,000 MiB"),
        ({"workers": 2, "cluster": object()}, ValueError, "cluster brings its own"),
    ],
)
def test_bad_option_is_named(options, error, words):
    with pytest.raises(error, match=words):
        zs.solve_in_pieces(zs.game("connect4:4x4").position(), **options)


def test_game_without_a_prover_is_refused():
    with pytest.raises(ValueError, match="no prover"):
        zs.solve_in_pieces(zs.game("tictactwo").position(), table_mb=1)


def test_sweep_gives_the_published_table():
    results = zs.sweep(range(4, 8), [4, 5], max_cells=28, table_mb=8)
    found = {(r.game.width, r.game.height): (r.outcome, r.plies_to_end) for r in results}
    draws = dict.fromkeys([(4, 4), (5, 4), (4, 5), (5, 5), (7, 4)], ("draw", None))
    assert found == draws | {(6, 4): ("loss", 24)}


def test_sweep_matches_brute_force_and_skips_narrow_cylinders():
    results = zs.sweep([2, 3, 4], 3, connect=3, cylinder=[False, True], table_mb=1, piece_nodes=5)
    assert len(results) == 5
    for result in results:
        game = result.game
        rules = ConnectFour(game.width, game.height, game.connect, game.cylinder)
        assert answer_of(result) == solver_for(rules).solve(rules.start())
        assert result.move in solver_for(rules).best_moves(rules.start())


def test_sweep_goes_on_past_a_variant_that_is_too_hard():
    hard, easy = guarded(zs.sweep, 10, 6, connect=[4, 3], nodes=50_000, table_mb=1)
    assert (hard.value, hard.outcome, hard.move) == (None, None, None)
    assert hard.lower < hard.upper
    assert easy.outcome == "win"
