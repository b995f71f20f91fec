"""Suites, their figures and the ladder."""

import dataclasses
import json

import pytest

import zerosum as zs
from zerosum.bench import ladder
from zerosum.bench.generate import generate
from zerosum.bench.measure import branching_factor, knuth_moore, measure, summary_ebf
from zerosum.bench.suites import DATA, Case, Suite, read_suite, shipped_suites, write_suite

CONNECT4 = zs.game("connect4")


def suite_of(*texts, depth=None, value=None):
    return Suite("test", CONNECT4, tuple(Case(CONNECT4.position(t), value) for t in texts), depth)


def test_minimax_visits_every_node_of_the_tree():
    minimax = zs.Engine(0, algorithm="minimax", selective=False)
    run = measure(suite_of("", depth=5), minimax)
    tree = [sum(7**ply for ply in range(depth + 1)) for depth in range(6)]
    assert [each.nodes for each in run.by_depth] == tree[1:]
    assert [each.ebf for each in run.by_depth] == [tree[d] / tree[d - 1] for d in range(1, 6)]
    assert (run.nodes, run.branching, run.ideal_ebf) == (sum(tree[1:]), 7, 7**0.5)
    assert run.ebf == pytest.approx(7, rel=0.01)


def test_the_summary_is_steady_across_odd_and_even_depths():
    leaves = [knuth_moore(25, depth) for depth in range(1, 12)]
    assert leaves[:4] == [25, 49, 649, 1249]
    assert [summary_ebf(leaves[:depth]) for depth in (9, 10, 11)] == pytest.approx([5] * 3, 0.001)


def test_a_position_that_ends_early_does_not_pass_for_pruning(engine):
    alone = measure(suite_of("44", depth=8), engine)
    assert measure(suite_of("44", "121212", "1212121", "44", depth=8), engine).ebf == alone.ebf


def test_the_branching_factor_counts_legal_moves():
    game = zs.game("tictactoe")
    assert branching_factor(Suite("test", game, (Case(game.position()),)), 3) == 8


@pytest.mark.parametrize(
    ("depth", "value", "is_wrong"), [(None, 18, 0), (None, 17, 1), (4, 17, 0), (4, -3, 1)]
)
def test_given_values_are_checked(engine, depth, value, is_wrong):
    assert len(measure(suite_of("445533", depth=depth, value=value), engine).wrong) == is_wrong


def test_connect_fours_middle_game_meets_its_targets(engine):
    [suite] = shipped_suites(["connect4-midgame"])
    run = measure(dataclasses.replace(suite, depth=12), engine)
    assert run.ebf <= run.ideal_ebf
    assert run.first_move_cutoff_rate >= 0.9


def test_a_generated_suite_is_seeded_and_reads_back(tmp_path):
    cases = generate(CONNECT4, 4, (24, 26), nodes=(50, 5000), seed=3)
    assert cases == generate(CONNECT4, 4, (24, 26), nodes=(50, 5000), seed=3)
    assert all(24 <= position.ply <= 26 for position, _ in cases)
    assert all(zs.solve(position).value == value for position, value in cases)
    suite = Suite("made", CONNECT4, cases)
    assert read_suite(write_suite(suite, {}, tmp_path)) == suite


def test_generating_gives_up_when_too_few_positions_fit():
    with pytest.raises(ValueError, match="only 7 positions"):
        generate(CONNECT4, 8, (1, 1), depth=1)


def test_a_suite_of_a_newer_format_is_refused(tmp_path):
    fields = json.loads((DATA / "connect4-midgame.suite.json").read_text())
    (tmp_path / "new.suite.json").write_text(json.dumps(fields | {"format": 2}))
    with pytest.raises(zs.InvalidFileError, match="format is 2"):
        read_suite(tmp_path / "new.suite.json")


def test_suites_are_chosen_by_name_or_by_game():
    assert [suite.name for suite in shipped_suites(["connect4-solve"] * 2)] == ["connect4-solve"]
    assert {suite.family for suite in shipped_suites(["connect4"])} == {"connect4"}
    with pytest.raises(ValueError, match="there are connect4-"):
        shipped_suites(["chess"])


def test_each_lossless_rung_agrees_and_the_ladder_descends():
    climbed = ladder.climb(*shipped_suites(["connect4-opening"]), depth=6)
    assert [rung.agrees for rung in climbed.rungs] == [True] * 5 + [None]
    minimax, alphabeta, ordered, remembered, _, selective = (r.nodes for r in climbed.rungs)
    assert minimax > alphabeta > ordered > remembered > selective
    best, at_random, worst = (each.nodes for each in climbed.orderings)
    assert best < at_random < worst
    assert climbed.disagreements == []


def test_the_ladder_names_a_rung_that_changes_a_score(monkeypatch):
    def faulty(suite, engine):
        run = measure(suite, engine)
        is_pvs = engine.settings.algorithm == "pvs"
        return dataclasses.replace(run, answers=(12345,)) if is_pvs else run

    monkeypatch.setattr(ladder, "measure", faulty)
    assert ladder.climb(suite_of("44"), depth=3).disagreements == ["+ PVS"]
