"""A long job orders the moves of a tall board by a lower one, which never changes an answer."""

import pytest
from support import answer_of

import zerosum as zs
from zerosum.engine.settings import Settings
from zerosum.solving.pieces import Piece, PieceSolver


def test_miniature_has_the_same_stones_and_rules_four_rows_lower():
    tall = zs.game("connect4:6x11,connect=5,cylinder").position("3333333412")
    game, record = tall.game.miniature(tall.record)
    assert game.spec == "connect4:6x7,connect=5,cylinder"
    assert record == game.position("3333333412").record


@pytest.mark.parametrize(
    ("spec", "moves"),
    [
        ("connect4:6x9", ""),
        ("connect4:6x10", "3333333"),
        ("connect4:2x10", "111111222222"),
        ("connect4:6x10,misere", ""),
        ("connect4:6x10,popout", ""),
        ("othello", ""),
    ],
)
def test_no_miniature_that_is_too_low_overfull_finished_or_under_other_rules(spec, moves):
    position = zs.game(spec).position(moves)
    assert position.game.miniature(position.record) is None


@pytest.mark.parametrize(("moves", "beta"), [("2335", 1), ("2333", 1), ("343", 0)])
def test_split_begins_with_a_move_that_works_in_the_miniature(moves, beta, engine):
    solver = PieceSolver(Settings(table_mb=4, book=False))
    limit = 200_000
    found = solver.run(Piece(zs.game("connect4:6x11").position(moves), beta - 1, beta, limit))
    low = zs.game("connect4:6x7").position(moves)
    assert sorted(found.split) == list(range(6))
    assert -engine.solve(low.play(found.split[0])).value >= beta
    assert found.nodes > limit // 16 + 1000  # The piece's own, and the miniature's.


@pytest.mark.parametrize("moves", ["", "1", "23", "1122"])
@pytest.mark.parametrize("spec", ["connect4:4x10", "connect4:4x10,cylinder"])
def test_answer_is_that_of_a_plain_solve(spec, moves, engine):
    position = zs.game(spec).position(moves)
    plain = zs.solve(position, table_mb=4)
    found = zs.solve_in_pieces(position, piece_nodes=plain.nodes, table_mb=4, workers=2)
    assert answer_of(found) == answer_of(plain)
    assert engine.solve(position.play(found.move)).value == -plain.value
