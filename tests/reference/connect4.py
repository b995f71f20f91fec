"""Connect Four on any board, flat or wrapped into a cylinder."""

from dataclasses import dataclass
from typing import NamedTuple


class Board(NamedTuple):
    columns: tuple[tuple[int, ...], ...]  # the owner of each stone, from the bottom up
    stones: int
    winner: int | None


@dataclass(frozen=True)
class ConnectFour:
    width: int = 7
    height: int = 6
    connect: int = 4
    cylinder: bool = False

    @property
    def spec(self):
        connect = f",connect={self.connect}" if self.connect != 4 else ""
        cylinder = ",cylinder" if self.cylinder else ""
        return f"connect4:{self.width}x{self.height}{connect}{cylinder}"

    def start(self):
        return Board(((),) * self.width, 0, None)

    def turn(self, state):
        return state.stones % 2

    def moves(self, state):
        if state.winner is not None:
            return []
        return [x for x, column in enumerate(state.columns) if len(column) < self.height]

    def play(self, state, move):
        player = self.turn(state)
        columns = list(state.columns)
        columns[move] += (player,)
        won = self._in_a_line(columns, move, len(columns[move]) - 1, player)
        return Board(tuple(columns), state.stones + 1, player if won else None)

    def winner(self, state):
        return state.winner

    def win_value(self, state):
        stones_before_the_last = state.stones - 1
        return (self.width * self.height + 1 - stones_before_the_last) // 2

    def rows(self, state):
        return [
            [column[y] + 1 if y < len(column) else 0 for column in state.columns]
            for y in reversed(range(self.height))
        ]

    def _in_a_line(self, columns, x, y, player):
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
            ahead = self._run(columns, x, y, dx, dy, player)
            behind = self._run(columns, x, y, -dx, -dy, player)
            if behind + 1 + ahead >= self.connect:
                return True
        return False

    def _run(self, columns, x, y, dx, dy, player):
        """How many of the player's stones follow (x, y) in one direction.

        On a cylinder the two directions of a row count a stone twice only when the player holds the
        whole ring, which is a line anyway: a cylinder is at least `connect` wide.
        """
        for length in range(self.connect):
            x, y = x + dx, y + dy
            if self.cylinder:
                x %= self.width
            if not (0 <= x < self.width and 0 <= y < len(columns[x]) and columns[x][y] == player):
                return length
        return self.connect
