"""Connect Four's rules in plain Python, for boards and line lengths that the core does not have.

A side's stones are the bits of one int, column by column from the bottom. An empty bit on top of
each column stops a line from wrapping into the next.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from zerosum.errors import InvalidPositionError

_THREAT_WORTH = 30
_NEAR_THREAT_WORTH = 4
_MAX_SCORE = 20_000


class Stones(NamedTuple):
    own: int
    """Those of the side to move."""
    other: int
    turn: int


class ConnectX:
    """The rules, as `CustomGame` takes them."""

    def __init__(self, columns: int, rows: int, inarow: int) -> None:
        self._rows = rows
        self._width = columns
        self._inarow = inarow
        stride = rows + 1
        self._steps = (1, stride - 1, stride, stride + 1)
        self._columns = [((1 << rows) - 1) << (column * stride) for column in range(columns)]
        self._bottom = sum(1 << (column * stride) for column in range(columns))
        self._board = sum(self._columns)
        self._centre_first = sorted(range(columns), key=lambda c: abs(2 * c + 1 - columns))

    def read(self, cells: Sequence[int], mark: int) -> Stones:
        """Read a flat board, row 0 on top, on which `mark` is to move."""
        own = other = 0
        for index, cell in enumerate(cells):
            row, column = divmod(index, self._width)
            bit = 1 << (column * (self._rows + 1) + self._rows - 1 - row)
            if cell == mark:
                own |= bit
            elif cell:
                other |= bit
        if ((own | other) + self._bottom) & (own | other):
            raise InvalidPositionError("a stone is floating: the top row comes first")
        if self._has_line(own):
            raise InvalidPositionError("the game is over: the side to move has a line")
        return Stones(own, other, mark - 1)

    def start(self) -> Stones:
        return Stones(0, 0, 0)

    def turn(self, state: Stones) -> int:
        return state.turn

    def moves(self, state: Stones) -> list[int]:
        playable = self._playable(state)
        return [column for column in self._centre_first if playable & self._columns[column]]

    def play(self, state: Stones, move: int) -> Stones:
        stone = self._playable(state) & self._columns[move]
        return Stones(state.other, state.own | stone, 1 - state.turn)

    def result(self, state: Stones) -> int | None:
        if self._has_line(state.other):
            return -1
        return 0 if state.own | state.other == self._board else None

    def evaluate(self, state: Stones) -> int:
        lead = self._promise(state.own, state.other) - self._promise(state.other, state.own)
        return max(-_MAX_SCORE, min(lead, _MAX_SCORE))

    def _playable(self, state: Stones) -> int:
        return ((state.own | state.other) + self._bottom) & self._board

    def _has_line(self, stones: int) -> bool:
        for step in self._steps:
            starts = stones
            for _ in range(self._inarow - 1):
                if not (starts := starts & (starts >> step)):
                    break
            if starts:
                return True
        return False

    def _promise(self, stones: int, blockers: int) -> int:
        """Weigh the lines that are still open, by how few stones they lack."""
        worth = 0
        for step in self._steps:
            # The first cells of the runs that lack at most none, one, two or any number of stones.
            none = one = two = unblocked = self._board
            held, usable = stones, self._board & ~blockers
            for _ in range(self._inarow):
                none, one, two = none & held, (one & held) | none, (two & held) | one
                if not (unblocked := unblocked & usable):
                    break
                held, usable = held >> step, usable >> step
            worth += (
                unblocked.bit_count()
                + _NEAR_THREAT_WORTH * (two & unblocked).bit_count()
                + _THREAT_WORTH * (one & unblocked).bit_count()
            )
        return worth
