"""Published values, and positions on which other engines have let their users down."""

import pytest
from support import play_line

import zerosum as zs

CONNECT4 = zs.game("connect4")
TICTACTOE = zs.game("tictactoe")

MOVE_VALUES = {
    "a forced block": ("14131125", [-17, -17, -17, -17, -17, 0, -17]),
    "the slowest loss": ("6214725434", [-16, -16, -16, -15, -16, -16, -16]),
    "the fastest win": ("445533", [17, 18, 17, 17, 17, 18, 17]),
    "two drawing moves": ("55466554422442623", [-4, 0, -4, -4, 0, -7, -12]),
}


def values_of(solutions):
    return [solutions[move].value for move in sorted(solutions)]


@pytest.mark.parametrize(("text", "values"), MOVE_VALUES.values(), ids=MOVE_VALUES)
def test_the_value_of_a_position_is_that_of_its_best_move(text, values):
    position = CONNECT4.position(text)
    solution = zs.solve(position)
    assert values_of(zs.solve_moves(position)) == values
    assert solution.value == values[solution.move] == max(values)


@pytest.mark.parametrize("selective", [True, False])
@pytest.mark.parametrize("depth", [4, 5, 9])
@pytest.mark.parametrize(
    ("position", "moves"),
    [
        pytest.param(CONNECT4.position("14131125"), {5}, id="blocks"),
        pytest.param(CONNECT4.position("6214725434"), {3}, id="holds out"),
        pytest.param(CONNECT4.position("445533"), {1, 5}, id="does not dawdle"),
        pytest.param(TICTACTOE.position("XX./OO./..."), {2}, id="wins rather than blocks"),
        pytest.param(TICTACTOE.position("OO./X../..X"), {2}, id="blocks a row"),
        pytest.param(TICTACTOE.position("OX./.O./... X"), {8}, id="holds out where O began"),
    ],
)
def test_search_finds_the_only_sensible_moves(position, moves, depth, selective):
    assert zs.Engine(table_mb=1, selective=selective).search(position, depth).move in moves


@pytest.mark.parametrize(
    ("text", "move", "outcome", "plies_to_end"),
    [("XX./OO./...", 2, "win", 1), ("OO./X../..X", 2, "win", 5), ("OX./.O./... X", 8, "loss", 4)],
)
def test_tic_tac_toe_diagrams_are_solved_for_the_right_side(text, move, outcome, plies_to_end):
    solution = zs.solve(TICTACTOE.position(text))
    assert (solution.move, solution.outcome, solution.plies_to_end) == (move, outcome, plies_to_end)


@pytest.mark.parametrize(
    "position",
    [
        CONNECT4.position("21113141657234567765432765432234567765432"),
        play_line(TICTACTOE.position(), [0, 1, 2, 3, 4, 5, 7, 6]),
    ],
    ids=["connect4", "tictactoe"],
)
def test_a_win_on_the_last_cell_is_a_win(engine, position):
    solution = engine.solve(position)
    assert (solution.outcome, solution.value, solution.plies_to_end) == (zs.Outcome.WIN, 1, 1)
    assert engine.search(position, 1).score == zs.WIN - 1
    assert engine.solve(position.play(solution.move)).value == -1


@pytest.mark.parametrize(
    ("spec", "outcome", "plies_to_end"),
    [
        *((f"connect4:4x{height}", "draw", None) for height in (4, 5, 6, 7, 8)),
        *((f"connect4:5x{height}", "draw", None) for height in (4, 5, 6)),
        ("connect4:6x4", "loss", 24),
        ("connect4:7x4", "draw", None),
        ("connect4:8x4", "loss", 32),
        ("connect4:6x5", "draw", None),
        ("connect4:7x5", "draw", None),
        ("connect4:6x6", "loss", 36),
        ("connect4:5x4,connect=3", "win", 9),
        ("tictactoe", "draw", None),
        ("mnk:4x3,k=3", "win", 7),
        ("mnk:4x4,k=3", "win", 5),
        ("mnk:4x4,k=4", "draw", None),
    ],
)
def test_empty_boards_have_their_published_results(spec, outcome, plies_to_end):
    solution = zs.solve(zs.game(spec).position())
    assert (solution.outcome, solution.plies_to_end) == (outcome, plies_to_end)


def test_only_the_edge_columns_lose_on_five_by_four(engine):
    assert values_of(engine.solve_moves(zs.game("connect4:5x4").position())) == [-1, 0, 0, 0, -1]


def test_an_edge_column_loses_connect_three_on_the_twelfth_ply(engine):
    solutions = engine.solve_moves(zs.game("connect4:5x4,connect=3").position())
    for edge in (0, 4):
        assert (solutions[edge].outcome, solutions[edge].plies_to_end) == ("loss", 12)


def test_positions_that_differ_in_a_blocking_stone_do_not_share_a_value(engine):
    game = zs.game("connect4:5x4")
    assert [engine.solve(game.position(text)).value for text in ("11252", "21152")] == [0, 1]


def test_tic_tac_toe_has_its_published_perft():
    counts = [zs.perft(TICTACTOE.position(), depth) for depth in range(1, 11)]
    assert counts == [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0]
