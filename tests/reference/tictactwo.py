"""Tic-Tac-Two, written straight from its rules."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

SHIFTS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


class Board(NamedTuple):
    cells: tuple[int, ...]  # row by row from the top: 0 empty, else the owner + 1
    top: int
    left: int
    turn: int


@dataclass(frozen=True)
class TicTacTwo:
    width: int = 5
    height: int = 5
    grid: int = 3
    pieces: int = 4
    unlock: int = 2
    k: int = 3

    @property
    def spec(self):
        counts = f"grid={self.grid},pieces={self.pieces},unlock={self.unlock},k={self.k}"
        return f"tictactwo:{self.width}x{self.height},{counts}"

    def start(self):
        cells = (0,) * (self.width * self.height)
        return Board(cells, (self.height - self.grid) // 2, (self.width - self.grid) // 2, 0)

    def turn(self, state):
        return state.turn

    def moves(self, state):
        if self._owners_of_lines(state):
            return []
        size = len(state.cells)
        free = [y * self.width + x for (y, x), mark in self._in_grid(state).items() if not mark]
        own = [cell for cell, mark in enumerate(state.cells) if mark == state.turn + 1]
        moves = list(free) if len(own) < self.pieces else []
        if state.cells.count(1) >= self.unlock and state.cells.count(2) >= self.unlock:
            moves += [size * (1 + source) + target for source in own for target in free]
            moves += [
                size * (1 + size) + number
                for number, (down, right) in enumerate(SHIFTS)
                if 0 <= state.top + down <= self.height - self.grid
                and 0 <= state.left + right <= self.width - self.grid
            ]
        return moves

    def play(self, state, move):
        cells, size = list(state.cells), len(state.cells)
        if move >= size * (1 + size):
            down, right = SHIFTS[move - size * (1 + size)]
            return Board(state.cells, state.top + down, state.left + right, 1 - state.turn)
        if move >= size:
            cells[move // size - 1] = 0
        cells[move % size] = state.turn + 1
        return Board(tuple(cells), state.top, state.left, 1 - state.turn)

    def winner(self, state):
        owners = self._owners_of_lines(state)
        return owners.pop() if len(owners) == 1 else None

    def win_value(self, state):
        return 1

    def rows(self, state):
        starts = range(0, len(state.cells), self.width)
        return [list(state.cells[start : start + self.width]) for start in starts]

    def _in_grid(self, state):
        return {
            (y, x): state.cells[y * self.width + x]
            for y in range(state.top, state.top + self.grid)
            for x in range(state.left, state.left + self.grid)
        }

    def _owners_of_lines(self, state):
        marks = self._in_grid(state)
        return {
            mark - 1
            for (y, x), mark in marks.items()
            if mark
            for dy, dx in ((0, 1), (1, 0), (1, 1), (1, -1))
            if all(marks.get((y + i * dy, x + i * dx)) == mark for i in range(1, self.k))
        }
