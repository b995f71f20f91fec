"""A position of any game."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ClassVar

from zerosum.errors import IllegalMoveError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from zerosum.games.base import Game


class Position:
    """An immutable position, made by `Game.position`, `Game.from_array` or `play`.

    Two positions are equal when the rules cannot tell them apart, whatever the move order.
    """

    __slots__ = ("_game", "_history", "_record")

    _game: Game
    _record: bytes
    _history: tuple[int, ...] | None  # The moves from the start; None if read from a board.
    _has_own_moves: ClassVar[bool] = False  # Whether moves are a user's objects and not ints.

    def __init__(self) -> None:
        raise TypeError("make a position with game.position(text) or game.from_array(board)")

    @classmethod
    def _trusted(
        cls, game: Game, record: bytes, history: tuple[int, ...] | None = None
    ) -> Position:
        """Wrap a record that is known to be valid."""
        position = object.__new__(cls)
        position._game = game
        position._record = record
        position._history = history
        return position

    @property
    def game(self) -> Game:
        """The game that this is a position of."""
        return self._game

    @property
    def turn(self) -> int:
        """The side to move: 0 for the first player, 1 for the second."""
        return self._record[0]

    @property
    def ply(self) -> int | None:
        """The number of plies played, or None where a board alone does not show it."""
        return self._game._count_plies(self)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._game._rules.result(self._record) is not None

    @property
    def winner(self) -> int | None:
        """The player who has won, or None after a draw and while play goes on."""
        return self._game._winner(self._record)

    @property
    def key(self) -> int:
        """The 64-bit Zobrist key."""
        return self._game._rules.key(self._record)

    @property
    def text(self) -> str:
        """A text that `game.position` reads back as this position."""
        return self._game._write(self)

    def legal_moves(self) -> list[int]:
        """Return the legal moves in ascending order; there are none once the game is over."""
        return self._game._rules.moves(self._record)

    def play(self, move: int | str) -> Position:
        """Return the position after a move, given as an int or by its name."""
        number = self._number(move)
        record = self._game._play(self._record, number)
        history = None if self._history is None else (*self._history, number)
        return Position._trusted(self._game, record, history)

    def move_name(self, move: int) -> str:
        """Name a move as text, the command line and JSON do."""
        return self._game._name_move(self._record, self._number(move))

    def line_names(self, moves: Iterable[int]) -> list[str]:
        """Name the moves of a line that starts here, such as a principal variation."""
        names = []
        position = self
        for move in moves:
            names.append(position.move_name(move))
            position = position.play(move)
        return names

    def to_array(self) -> NDArray[np.int8]:
        """Return the board: row 0 on top, 0 empty, 1 the first player, 2 the second."""
        return self._game._write_array(self._record)

    def to_svg(self) -> str | None:
        """Draw the board, as a notebook does. A user's own game has no picture."""
        from zerosum.games.drawing import to_svg  # The drawings import every game.

        return to_svg(self)

    _repr_svg_ = to_svg

    def _number(self, move: int | str) -> int:
        if isinstance(move, str):
            return self._game._parse_move(self._record, move.strip())
        try:
            return operator.index(move)
        except TypeError:
            raise IllegalMoveError(f"a move is an int or a name, not {move!r}") from None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._record == other._record and self._game == other._game

    def __hash__(self) -> int:
        return hash(self._record)

    def __repr__(self) -> str:
        return f"game({self._game.spec!r}).position({self.text!r})"

    def __str__(self) -> str:
        return f"{self._game._draw(self._record)}\n{self._game._status(self._record)}"

    def __reduce__(self) -> tuple[Callable[[Game, str], Position], tuple[Game, str]]:
        # A game pickles as its spec. Text is validated when read, so a damaged pickle cannot
        # hand the compiled rules a bad record.
        return _unpickle, (self._game, self.text)


def _unpickle(game: Game, text: str) -> Position:
    return game.position(text)
