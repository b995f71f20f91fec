"""A database holds exactly the reachable positions, each with its true result."""

import functools
import os
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from reference.connect4 import ConnectFour
from reference.mnk import MNK
from reference.retrograde import solve_all
from reference.tictactwo import TicTacTwo
from support import spec_of

import zerosum as zs

FIXTURES = Path(__file__).parents[1] / "fixtures"

SMALL_GAMES = [
    ConnectFour(4, 3, connect=3),
    ConnectFour(3, 4),
    ConnectFour(1, 5),
    ConnectFour(2, 2),  # no line fits
    ConnectFour(2, 9, connect=3),  # patterns longer than 16 bits
    ConnectFour(3, 3, connect=3, cylinder=True),
    ConnectFour(4, 3, connect=3, cylinder=True),
    ConnectFour(8, 1, connect=3, cylinder=True),
    MNK(),
    MNK(4, 2, 3),
    MNK(1, 6, 3),
    TicTacTwo(3, 3, pieces=5, unlock=9),  # tic-tac-toe
    TicTacTwo(3, 3, pieces=2, unlock=3),  # play gets stuck
    TicTacTwo(3, 3, pieces=4, unlock=2),
    TicTacTwo(4, 3, pieces=3, unlock=3),  # the grid starts off centre
    TicTacTwo(5, 5, pieces=1, unlock=0),
]


def remembering(rules):
    """The slow rules, asked only once about each state."""
    names = ("start", "turn", "moves", "play", "winner")
    return SimpleNamespace(**{name: functools.cache(getattr(rules, name)) for name in names})


def earliest_plies(rules):
    plies, queue = {rules.start(): 0}, [rules.start()]
    for state in queue:
        for move in rules.moves(state):
            if (child := rules.play(state, move)) not in plies:
                plies[child] = plies[state] + 1
                queue.append(child)
    return plies


def position_of(game, arrays, row):
    corner = [tuple(arrays.corners[row])] if arrays.corners.shape[1] else []
    return game.from_array(arrays.boards[row], int(arrays.turns[row]), *corner)


@pytest.mark.parametrize("rules", SMALL_GAMES, ids=spec_of)
def test_every_position_and_count_equals_the_reference(rules, database_of):
    quick = remembering(rules)
    plies = earliest_plies(quick)
    expected, counts = {}, np.zeros((max(plies.values()) + 1, 3), int)
    for state, answer in solve_all(quick).items():
        sign, distance = answer.value, answer.plies_to_end if answer.value else -1
        corner = (state.top, state.left) if isinstance(rules, TicTacTwo) else ()
        expected[(str(rules.rows(state)), rules.turn(state), *corner)] = sign, distance
        counts[plies[state], 1 - sign] += 1

    database = database_of(rules.spec)
    arrays = database.to_numpy()
    found = {
        (str(board), turn, *corner): (sign, distance)
        for board, turn, _, sign, distance, corner in zip(
            *(a.tolist() for a in arrays), strict=True
        )
    }
    assert found == expected
    assert len(database) == len(arrays.boards) == len(expected)
    assert np.array_equal(database.counts(), counts)

    for row in range(0, len(database), 1 + len(database) // 200):
        solution = database.solve(position_of(database.game, arrays, row))
        assert solution.value == arrays.values[row]
        assert solution.outcome == zs.Outcome.of(arrays.outcomes[row])
        assert solution.plies_to_end == (arrays.plies_to_end[row] if solution.value else None)


@pytest.mark.parametrize(
    "spec",
    [
        "connect4:5x4",
        "connect4:4x5",
        "connect4:5x4,connect=3",
        "connect4:5x4,cylinder",
        "connect4:6x3,connect=3,cylinder",
        "connect4:3x7,connect=5",
        "mnk:4x4,k=3",
        "mnk:6x3,k=3",
    ],
)
def test_sampled_values_equal_the_provers(spec, database_of, engine):
    database = database_of(spec)
    arrays = database.to_numpy(150, seed=1)
    for row in range(150):
        solution = engine.solve(position_of(database.game, arrays, row))
        assert solution.value == arrays.values[row]
        assert solution.plies_to_end == (arrays.plies_to_end[row] if solution.value else None)
    assert np.array_equal(database.solve_many(arrays.boards), arrays.values)


@pytest.mark.parametrize("size", ["4x4", "5x3"])
def test_each_result_in_a_game_with_cycles_is_that_of_its_best_move(size, database_of):
    database = database_of(f"tictactwo:{size},grid=3,pieces=3,unlock=2")
    arrays = database.to_numpy(300, seed=2)
    assert set(arrays.outcomes) == {-1, 0, 1}
    for row in range(300):
        position = position_of(database.game, arrays, row)
        solution = database.solve(position, pv=bool(arrays.outcomes[row]))
        if not position.is_over:
            best = database.solve_moves(position)[solution.move]
            assert (best.value, best.plies_to_end) == (solution.value, solution.plies_to_end)
        if solution.value:
            assert len(solution.pv) == solution.plies_to_end


@pytest.mark.parametrize(
    ("size", "total"),
    [("4x4", 161_029), ("4x5", 1_706_255), ("5x4", 3_945_711), ("5x5", 69_763_700)],
)
def test_the_number_of_positions_is_the_published_one(size, total, database_of):
    assert len(database_of(f"connect4:{size}")) == total


@pytest.mark.parametrize("size", ["5x4", "6x4"])
def test_counts_by_ply_equal_the_shared_tables(size, shared_data, database_of):
    table = np.loadtxt(shared_data / "connect4" / f"counts-{size}.tsv", dtype=np.int64)
    assert np.array_equal(database_of(f"connect4:{size}").counts(), table[:, 1:])


@pytest.mark.parametrize(
    ("spec", "plies"),
    [("connect4:5x4,connect=3", 9), ("mnk:4x3,k=3", 7), ("mnk:4x4,k=3", 5), ("mnk:4x4,k=4", None)],
)
def test_the_start_has_its_known_result(spec, plies, database_of):
    assert database_of(spec).solve(zs.game(spec).position()).plies_to_end == plies


def test_a_board_on_which_o_began_is_found(database_of):
    solution = database_of("tictactoe").solve(zs.game("tictactoe").position("OX./.O./... X"))
    assert (solution.move, solution.outcome, solution.plies_to_end) == (8, "loss", 4)


@pytest.mark.parametrize("spec", ["connect4:5x4", "tictactwo:4x4,grid=3,pieces=3,unlock=2"])
def test_the_file_is_the_same_with_any_number_of_threads(spec, tmp_path):
    one, five = (zs.Database.build(spec, tmp_path / str(n), threads=n) for n in (1, 5))
    assert one.path.read_bytes() == five.path.read_bytes()


@pytest.mark.parametrize("name", ["connect4-4x3-v1.zsdb", "tictactwo-4x3-v1.zsdb"])
def test_files_of_version_1_still_give_the_same_results(name, database_of):
    old = zs.Database.open(FIXTURES / name)
    for kept, fresh in zip(old.to_numpy(), database_of(old.game.spec).to_numpy(), strict=True):
        assert np.array_equal(kept, fresh)


@pytest.mark.skipif(
    "ZEROSUM_SLOW_TESTS" not in os.environ, reason="takes a minute: set ZEROSUM_SLOW_TESTS"
)
def test_tic_tac_two_equals_the_shared_table(shared_data, database_of):
    database = database_of("tictactwo")
    lines = (shared_data / "tictactwo" / "solved.tsv").read_text().splitlines()[1:]
    assert len(lines) == 600
    for text, outcome, plies in (line.split("\t") for line in lines):
        solution = database.solve(database.game.position(text))
        assert (solution.outcome, solution.plies_to_end or 0) == (outcome, int(plies)), text
