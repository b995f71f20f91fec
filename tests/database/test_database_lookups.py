"""Asking a database: one position, a batch, an export."""

import pickle

import numpy as np
import pytest

import zerosum as zs

CYCLIC = "tictactwo:4x3,grid=3,pieces=3,unlock=3"
TEXTS = ["", "1", "5", "11252", "21152", "1212121"]


@pytest.fixture
def database(database_of):
    return database_of("connect4:5x4")


def test_first_moves_have_their_published_values(database):
    solutions = database.solve_moves(database.game.position())
    assert [solution.value for solution in solutions.values()] == [-1, 0, 0, 0, -1]
    assert [solution.move_name for solution in solutions.values()] == list("12345")


def test_the_line_runs_to_the_end_that_it_promises(database):
    position = database.game.position("1")
    solution = database.solve(position, pv=True)
    for move in solution.pv:
        position = position.play(move)
    assert (position.winner, len(solution.pv)) == (1, solution.plies_to_end)
    assert database.solve_moves(database.game.position(), pv=True)[0].pv == (0, *solution.pv)


def test_a_finished_game_has_a_value_and_no_move(database):
    position = database.game.position("1212121")
    solution = database.solve(position, pv=True)
    assert (solution.value, solution.plies_to_end, solution.move, solution.pv) == (-7, 0, None, ())
    assert database.solve_moves(position) == {}


def test_an_endless_draw_is_followed_until_it_repeats(database_of):
    database = database_of("tictactwo:3x3,grid=3,pieces=2,unlock=2")
    seen = [database.game.position()]
    for move in database.solve(seen[0], pv=True).pv:
        seen.append(seen[-1].play(move))
    assert len(set(seen)) == len(seen) - 1


def test_a_batch_takes_positions_texts_and_boards(database):
    positions = [zs.game("connect4:5x4").position(text) for text in TEXTS]
    expected = [database.solve(position).value for position in positions]
    boards = np.array([position.to_array() for position in positions])
    for batch in (
        positions,
        iter(positions),
        TEXTS,
        np.array(TEXTS),
        boards,
        boards.tolist(),
        boards.reshape(len(boards), -1),
        np.asfortranarray(boards),
        np.where(boards == 2, -1.0, boards),
    ):
        values = database.solve_many(batch)
        assert (values.dtype, values.tolist()) == (np.int16, expected)


@pytest.mark.parametrize("nothing", [[], np.zeros((0, 4, 5)), np.array([])])
def test_an_empty_batch_gives_an_empty_array(database, nothing):
    assert database.solve_many(nothing).shape == (0,)
    assert database.solve_many(nothing, per_move=True).shape == (0, 5)


def test_a_batch_of_boards_may_have_some_on_which_o_began(database_of):
    boards = np.array([[2, 1, 0, 0, 2, 0, 0, 0, 0], [1, 1, 0, 2, 2, 0, 0, 0, 0]])
    assert database_of("tictactoe").solve_many(boards).tolist() == [-1, 1]
    assert database_of("tictactoe").solve_many(boards[1:], turn=1).tolist() == [1]


@pytest.mark.parametrize("spec", ["connect4:5x4", "tictactoe", CYCLIC])
def test_per_move_rows_hold_the_legal_moves_values(spec, database_of):
    database = database_of(spec)
    positions = [database.game.position()]
    while not positions[-1].is_over and len(positions) < 15:
        positions.append(positions[-1].play(positions[-1].legal_moves()[0]))
    for position, row in zip(positions, database.solve_many(positions, per_move=True), strict=True):
        expected = {move: each.value for move, each in database.solve_moves(position).items()}
        assert {i: value for i, value in enumerate(row.tolist()) if value is not None} == expected


@pytest.mark.parametrize(
    ("cell", "value", "cause"),
    [
        ((0, 0), 1, "floating"),
        ((3, 0), 2, "wrong counts"),
        ((3, 0), 3, "holds 3"),
        ((3, 0), 257, "holds 257"),
        ((3, 0), 1.5, "holds 1.5"),
        ((3, 0), np.nan, "holds nan"),
    ],
)
def test_a_bad_board_in_a_batch_is_named(database, cell, value, cause):
    boards = np.zeros((3, 4, 5), type(value))
    boards[1][cell] = value
    with pytest.raises(zs.InvalidPositionError, match=f"row 1: .*{cause}"):
        database.solve_many(boards)


def test_other_bad_batches_are_refused(database):
    with pytest.raises(zs.IllegalMoveError, match=r"row 1: .*column 1 is full"):
        database.solve_many(["", "11111"])
    with pytest.raises(zs.InvalidPositionError, match=r"shape \(2, 5, 4\).*transposed"):
        database.solve_many(np.zeros((2, 5, 4)))
    with pytest.raises(TypeError, match="not one str"):
        database.solve_many("123")
    with pytest.raises(TypeError, match="expected a Position"):
        database.solve("123")


def test_a_position_of_another_game_is_refused(database):
    stranger = zs.game("connect4:4x5").position()
    assert stranger not in database
    for ask in (database.solve, database.solve_moves, lambda one: database.solve_many([one])):
        with pytest.raises(zs.InvalidFileError, match="of connect4:5x4, not of connect4:4x5"):
            ask(stranger)


def test_a_position_that_play_cannot_reach_gets_no_value(database_of):
    database = database_of("tictactwo:3x3,grid=3,pieces=3,unlock=0")
    position = database.game.position("O........ 0 0 X")
    assert position not in database
    assert database.game.position() in database
    with pytest.raises(zs.InvalidPositionError, match="no game from the start reaches it"):
        database.solve(position)
    with pytest.raises(zs.InvalidPositionError, match=r"row 0: .* reaches it"):
        database.solve_many([position])
    batch = ["nonsense", position, database.game.position()]
    assert database.solve_many(batch, errors="mask").tolist() == [None, None, 0]
    assert database.solve_many(batch, errors="mask", per_move=True).mask.all(axis=1).sum() == 2


@pytest.mark.parametrize("size", [0, 100, 5000, 5478])
def test_a_sample_is_of_distinct_positions_and_follows_its_seed(size, database_of):
    database = database_of("tictactoe")
    boards = database.to_numpy(size, seed=3).boards
    assert (boards.shape, boards.dtype) == ((size, 3, 3), np.int8)
    assert len({board.tobytes() for board in boards}) == size
    assert np.array_equal(boards, database.to_numpy(size, seed=3).boards)


def test_a_sample_is_uniform(database):
    shares = database.counts().sum(axis=1) / len(database)
    plies = np.count_nonzero(database.to_numpy(20_000, seed=4).boards, axis=(1, 2))
    assert np.abs(np.bincount(plies, minlength=21) / 20_000 - shares).max() < 0.01
    with pytest.raises(ValueError, match="sample must be at most 3945711"):
        database.to_numpy(4_000_000)


def test_batches_cover_every_position(database):
    outcomes = [np.bincount(1 - part.outcomes, minlength=3) for part in database.batches()]
    assert len(outcomes) > 1
    assert np.array_equal(np.sum(outcomes, axis=0), database.counts().sum(axis=0))


def test_a_database_pickles_as_its_path_whatever_the_working_folder(database, monkeypatch):
    monkeypatch.chdir(database.path.parent)
    data = pickle.dumps(zs.Database.open(database.path.name))
    monkeypatch.chdir("..")
    assert len(data) < 1000
    assert pickle.loads(data).solve_many(["1"]).tolist() == [1]


def test_a_closed_database_says_so(database):
    with zs.Database.open(database.path) as copy:
        assert copy.solve_many([""]).tolist() == [0]
    with pytest.raises(ValueError, match="is closed"):
        copy.solve_many([""])
