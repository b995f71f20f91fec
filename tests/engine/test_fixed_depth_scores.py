"""With selective=False no setting may change a score: all must equal the reference minimax."""

import functools
import itertools

import pytest
from reference.connect4 import ConnectFour
from reference.mnk import MNK
from support import minimax_scores, play_line, quiet_samples, spec_of

import zerosum as zs

# Each game with the depth searched and the lengths of the lines searched from.
GAMES = {
    ConnectFour(7, 6): (4, [0, 9, 20, 31, 39]),
    ConnectFour(4, 4): (7, [1, 6, 10]),
    ConnectFour(5, 4, connect=3): (5, [0, 3, 8]),
    ConnectFour(5, 5, cylinder=True): (5, [2, 11, 16]),
    ConnectFour(8, 7, connect=5): (3, [5, 30, 47]),
    ConnectFour(9, 7): (3, [4, 25, 54]),
    ConnectFour(10, 6, connect=6, cylinder=True): (3, [7, 40]),
    ConnectFour(2, 63): (9, [0, 101]),
    MNK(): (6, [1, 2, 4]),
    MNK(4, 4, 3): (3, [0, 3, 6]),
    MNK(8, 8, 5): (2, [0, 33]),
}
ALGORITHMS = ["minimax", "alphabeta", "pvs"]
ORDERINGS = ["best", "none", "random", "worst"]
SETTINGS = [
    {"algorithm": algorithm, "ordering": ordering, "table_mb": table_mb}
    for algorithm, ordering, table_mb in itertools.product(ALGORITHMS, ORDERINGS, [0, 1])
] + [{"table_mb": 0.001}, {"table_mb": 1, "threads": 2}, {"table_mb": 0.001, "threads": 4}]


def settings_id(settings):
    return "-".join(f"{name}={value}" for name, value in settings.items())


@functools.cache
def expectations(rules):
    """(case, depth, each move's score), deepest first so that deeper entries lie in wait."""
    deepest, plies = GAMES[rules]
    return [
        (case, depth, minimax_scores(case, depth))
        for case in quiet_samples(rules, plies)
        for depth in (deepest, deepest - 1, 1)
    ]


@pytest.mark.parametrize("settings", SETTINGS, ids=settings_id)
def test_search_finds_the_minimax_score_and_a_move_that_has_it(settings):
    engine = zs.Engine(selective=False, **settings)
    for case, depth, scores in itertools.chain.from_iterable(map(expectations, GAMES)):
        result = engine.search(case.position, depth)
        assert result.score == max(scores.values()), (case, depth)
        assert scores[result.move] == result.score, (case, depth)


@pytest.mark.parametrize("settings", SETTINGS[::5], ids=settings_id)
def test_analyse_finds_the_minimax_score_of_every_move(settings):
    engine = zs.Engine(selective=False, **settings)
    for case, depth, scores in itertools.chain.from_iterable(map(expectations, GAMES)):
        results = engine.analyse(case.position, depth)
        assert {move: result.score for move, result in results.items()} == scores, (case, depth)


@pytest.mark.parametrize("rules", GAMES, ids=spec_of)
def test_without_a_table_the_pv_leads_to_the_leaf_that_gave_the_score(rules):
    engine = zs.Engine(selective=False, table_mb=0)
    for case, depth, _ in expectations(rules):
        result = engine.search(case.position, depth)
        leaf = play_line(case.position, result.pv)
        if leaf.is_over:
            score = 0 if leaf.winner is None else len(result.pv) - zs.WIN
        else:
            score = zs.evaluate(leaf)
            assert len(result.pv) == result.depth, (case, depth)
        assert result.score == score * (-1) ** len(result.pv), (case, depth)


@pytest.mark.parametrize(
    ("rules", "depth"),
    [(ConnectFour(), 9), (ConnectFour(9, 7), 7), (ConnectFour(5, 4), 13), (MNK(4, 4, 4), 7)],
    ids=spec_of,
)
def test_deeper_than_the_reference_reaches_the_table_changes_no_score(rules, depth):
    plain = zs.Engine(selective=False, algorithm="alphabeta", table_mb=0)
    engines = [
        zs.Engine(selective=False, **settings)
        for settings in ({"table_mb": 4}, {"table_mb": 0.001}, {"table_mb": 4, "threads": 3})
    ]
    for case in quiet_samples(rules, range(0, 12, 2)):
        expected = plain.search(case.position, depth).score
        scores = [engine.search(case.position, depth).score for engine in engines]
        assert scores == [expected] * len(engines), case


@pytest.mark.parametrize("depth", range(7))
def test_mirror_images_score_alike_on_a_board_past_64_bits(depth):
    game = zs.game("connect4:8x8")
    left, right = (
        zs.search(game.position(text), depth, selective=False) for text in ("4848", "5151")
    )
    assert left.score == right.score


def test_plain_minimax_visits_the_whole_tic_tac_toe_tree():
    engine = zs.Engine(selective=False, algorithm="minimax", table_mb=0)
    result = engine.search(zs.game("tictactoe").position(), 9)
    assert (result.score, result.iterations[-1].nodes) == (0, 549_946)


def test_pruning_and_good_ordering_each_save_nodes():
    def nodes(algorithm, ordering):
        engine = zs.Engine(selective=False, table_mb=0, algorithm=algorithm, ordering=ordering)
        return engine.search(zs.game("connect4").position("44"), 6).nodes

    assert nodes("alphabeta", "best") < nodes("alphabeta", "worst") < nodes("minimax", "none")
