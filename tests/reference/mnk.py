"""The m,n,k games: k or more in a row on any empty cells. Tic-tac-toe is the default."""

from dataclasses import dataclass
from typing import NamedTuple


class Board(NamedTuple):
    cells: tuple[int, ...]  # row by row from the top: 0 empty, else the owner + 1
    turn: int
    winner: int | None


@dataclass(frozen=True)
class MNK:
    width: int = 3
    height: int = 3
    k: int = 3

    @property
    def spec(self):
        return f"mnk:{self.width}x{self.height},k={self.k}"

    def start(self):
        return Board((0,) * (self.width * self.height), 0, None)

    def turn(self, state):
        return state.turn

    def moves(self, state):
        if state.winner is not None:
            return []
        return [cell for cell, mark in enumerate(state.cells) if mark == 0]

    def play(self, state, move):
        cells = list(state.cells)
        cells[move] = state.turn + 1
        winner = state.turn if self._in_a_line(cells, move) else None
        return Board(tuple(cells), 1 - state.turn, winner)

    def winner(self, state):
        return state.winner

    def win_value(self, state):
        return 1

    def rows(self, state):
        starts = range(0, len(state.cells), self.width)
        return [list(state.cells[start : start + self.width]) for start in starts]

    def wins_with(self, length):
        return length >= self.k

    def _in_a_line(self, cells, cell):
        return any(
            self.wins_with(self._run(cells, cell, -dx, -dy) + 1 + self._run(cells, cell, dx, dy))
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        )

    def _run(self, cells, cell, dx, dy):
        """How many marks like the one on `cell` follow it in one direction."""
        y, x = divmod(cell, self.width)
        length = 0
        while True:
            x, y = x + dx, y + dy
            on_board = 0 <= x < self.width and 0 <= y < self.height
            if not on_board or cells[y * self.width + x] != cells[cell]:
                return length
            length += 1
