"""Othello, cell by cell, and its value by trying every line."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Board(NamedTuple):
    cells: tuple[int, ...]  # row by row from the top: 0 empty, else the owner + 1
    turn: int


@dataclass(frozen=True)
class Othello:
    size: int = 8

    @property
    def spec(self):
        return f"othello:{self.size}x{self.size}"

    @property
    def pass_move(self):
        return self.size * self.size

    def start(self):
        middle = (self.size // 2 - 1, self.size // 2)
        cells = [
            (2 if x == y else 1) if x in middle and y in middle else 0
            for y in range(self.size)
            for x in range(self.size)
        ]
        return Board(tuple(cells), 0)

    def turn(self, state):
        return state.turn

    def moves(self, state):
        if placements := self._placements(state.cells, state.turn):
            return placements
        return [self.pass_move] if self._placements(state.cells, 1 - state.turn) else []

    def play(self, state, move):
        cells = list(state.cells)
        if move != self.pass_move:
            for cell in [move, *self._outflanked(state.cells, state.turn, move)]:
                cells[cell] = state.turn + 1
        return Board(tuple(cells), 1 - state.turn)

    def winner(self, state):
        lead = state.cells.count(1) - state.cells.count(2)
        if lead == 0 or self.moves(state):
            return None
        return 0 if lead > 0 else 1

    def win_value(self, state):
        return abs(state.cells.count(1) - state.cells.count(2)) + state.cells.count(0)

    def rows(self, state):
        starts = range(0, len(state.cells), self.size)
        return [list(state.cells[start : start + self.size]) for start in starts]

    def _placements(self, cells, player):
        empty = [cell for cell, mark in enumerate(cells) if mark == 0]
        return [cell for cell in empty if self._outflanked(cells, player, cell)]

    def _outflanked(self, cells, player, cell):
        discs = []
        for dx, dy in DIRECTIONS:
            run = []
            x, y = cell % self.size + dx, cell // self.size + dy
            while 0 <= x < self.size and 0 <= y < self.size and cells[y * self.size + x] != 0:
                if cells[y * self.size + x] == player + 1:
                    discs += run
                    break
                run.append(y * self.size + x)
                x, y = x + dx, y + dy
        return discs


@functools.cache
def value(rules, state):
    """The final difference in discs for the side to move, when both play for discs."""
    if moves := rules.moves(state):
        return max(-value(rules, rules.play(state, move)) for move in moves)
    winner = rules.winner(state)
    if winner is None:
        return 0
    return rules.win_value(state) if winner == state.turn else -rules.win_value(state)
