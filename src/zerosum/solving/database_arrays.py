"""A database's positions in bulk: batch lookup, and export to NumPy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from zerosum.errors import IllegalMoveError, InvalidPositionError
from zerosum.games import ConnectFour, Game, Position
from zerosum.knowledge.database import DatabaseFile
from zerosum.knowledge.database_format import SEGMENT_SLOTS
from zerosum.knowledge.indexing import ABSENT, PLIES_OF_CODE, SIGN_OF_CODE, Bytes, Indexing

Positions: TypeAlias = Iterable[Any] | NDArray[Any]

_NO_CELL = 3  # No record has it, so a board that does is left to the game's own reader.


class DatabaseArrays(NamedTuple):
    """Positions and their results for the side to move, a row each."""

    boards: NDArray[np.int8]
    """As from `Position.to_array`."""
    turns: NDArray[np.int8]
    values: NDArray[np.int16]
    outcomes: NDArray[np.int8]
    """1 for a win, 0 for a draw, -1 for a loss."""
    plies_to_end: NDArray[np.int16]
    """-1 for a draw."""
    corners: NDArray[np.int8]
    """In Tic-Tac-Two, the grid's top row and left column. In other games it has no columns."""


def unreachable(position: Position) -> InvalidPositionError:
    return InvalidPositionError(
        f'"{position.text}" is not in the database: no game from the start reaches it'
    )


def look_up(database: DatabaseFile, positions: Positions) -> tuple[Bytes, Bytes]:
    """Return the records and the codes of positions, texts or boards."""
    if isinstance(positions, str | bytes | Position):
        raise TypeError("solve_many takes a list or an array of positions; for one, use solve")
    if isinstance(positions, np.ndarray) and positions.dtype.kind in "biuf" and positions.size:
        items: Any = positions
        records = _board_records(database._indexing, positions)
    else:
        items, game = list(positions), database.game
        records = database._stack(
            [
                item._record
                if type(item) is Position and item._game is game
                else _read(database, item, number)._record
                for number, item in enumerate(items)
            ]
        )
    codes = database._codes(records)
    for number in np.flatnonzero(codes == ABSENT).tolist():
        position = _read(database, items[number], number)
        record = database._stack([position._record])
        [codes[number]] = database._codes(record)
        if codes[number] == ABSENT:
            raise InvalidPositionError(f"position {number}: {unreachable(position)}")
        records[number] = record
    return records, codes


def _read(database: DatabaseFile, item: Any, number: int) -> Position:
    if isinstance(item, Position):
        database._check_game(item._game)
        return item
    try:
        game = database.game
        return game.position(item) if isinstance(item, str) else game.from_array(item)
    except (InvalidPositionError, IllegalMoveError) as error:
        raise type(error)(f"position {number}: {error}") from None


def _board_records(indexing: Indexing, boards: NDArray[Any]) -> Bytes:
    """Read the boards on which X began. Any other row is given a record that has no slot."""
    board = indexing.board
    if boards.shape[1:] not in ((board.height, board.width), (board.size,)):
        raise InvalidPositionError(
            f"the boards have shape {boards.shape}, not (n, {board.height}, {board.width}) "
            f"or (n, {board.size})"
        )
    records = np.full((len(boards), indexing.record_size), _NO_CELL, np.uint8)
    if indexing.has_cycles:
        return records  # The stones do not tell whose turn it is.
    cells = np.asarray(boards).reshape(len(boards), -1)
    first, second = cells == 1, cells == (-1 if (cells == -1).any() else 2)
    strays = ~(first | second | (cells == 0))
    records[:, 1:] = first.view(np.uint8) + 2 * second.view(np.uint8)
    records[:, 1:][strays] = _NO_CELL
    records[:, 0] = first.sum(axis=1, dtype=np.uint8) - second.sum(axis=1, dtype=np.uint8)
    return records


def move_values(database: DatabaseFile, records: Bytes) -> np.ma.MaskedArray[Any, Any]:
    """Return a row for each record, with the value of each legal move for its maker."""
    rules = database.game._rules
    rows: list[int] = []
    moves: list[int] = []
    children: list[Any] = []
    for row, record in enumerate(map(bytes, records)):
        legal = rules.moves(record)
        rows += [row] * len(legal)
        moves += legal
        children += [rules.play(record, move) for move in legal]
    after = database._stack(children)
    codes = database._codes(after)
    if (codes == ABSENT).any():
        raise database._reader.damaged("a position's children are missing")
    shape = len(records), _move_count(database.game, database._indexing)
    values = np.ma.MaskedArray(np.zeros(shape, np.int16), mask=True)
    values[rows, moves] = -database._indexing.values(after, codes)
    return values


def _move_count(game: Game, indexing: Indexing) -> int:
    from zerosum.games.tictactwo import DIRECTIONS, TicTacTwo

    if isinstance(game, TicTacTwo):
        return game._first_shift + len(DIRECTIONS)
    return game.width if isinstance(game, ConnectFour) else indexing.board.size


def batches(database: DatabaseFile, chosen: NDArray[np.int64] | None) -> Iterator[DatabaseArrays]:
    """Yield every position, or those with the chosen ascending numbers, a segment at a time."""
    indexing, passed = database._indexing, 0
    for number in range(database._reader.segment_count):
        codes = database._reader.segment(number)
        places = np.flatnonzero(codes != ABSENT)
        slots = (places + number * SEGMENT_SLOTS).view(np.uint64)
        weights = indexing.weights_of(slots)
        if chosen is None:
            records, owners = indexing.records_of(slots), np.repeat(places, weights)
        else:
            # Only the slots that own a chosen position are turned into records.
            bounds = np.cumulative_sum(weights, dtype=np.int64, include_initial=True) + passed
            passed = bounds[-1]
            here = chosen[slice(*np.searchsorted(chosen, bounds[[0, -1]]))]
            nth = np.searchsorted(bounds, here, side="right") - 1
            firsts = np.cumsum(weights[nth], dtype=np.int64) - weights[nth]
            records = indexing.records_of(slots[nth])[firsts + here - bounds[nth]]
            owners = places[nth]
        if len(owners):
            yield _arrays(indexing, records, codes[owners])


def gather(indexing: Indexing, parts: Iterable[DatabaseArrays], rows: int) -> DatabaseArrays:
    """Join batches without holding them all, which would take twice the memory."""
    blank = _arrays(indexing, np.zeros((0, indexing.record_size), np.uint8), np.zeros(0, np.uint8))
    whole = [np.zeros((rows, *field.shape[1:]), field.dtype) for field in map(np.asarray, blank)]
    filled = 0
    for part in parts:
        for target, source in zip(whole, part, strict=True):
            target[filled : filled + len(part.turns)] = source
        filled += len(part.turns)
    return DatabaseArrays(*whole)


def _arrays(indexing: Indexing, records: Bytes, codes: Bytes) -> DatabaseArrays:
    board = indexing.board
    return DatabaseArrays(
        boards=records[:, 1 : 1 + board.size]
        .astype(np.int8)
        .reshape(-1, board.height, board.width),
        turns=records[:, 0].astype(np.int8),
        values=indexing.values(records, codes),
        outcomes=SIGN_OF_CODE[codes].astype(np.int8),
        plies_to_end=PLIES_OF_CODE[codes],
        corners=records[:, 1 + board.size :].astype(np.int8),
    )
