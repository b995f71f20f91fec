"""Tic-tac-toe and its generalisation: k in a row on a board of any size."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from zerosum._core import Rules, load_rules
from zerosum.errors import InvalidGameError
from zerosum.games import line_shapes
from zerosum.games.grid import SIDES
from zerosum.games.in_a_row import InARowGame, Line, lines, side_to_move, winning_stones
from zerosum.games.notation import split_moves
from zerosum.games.position import Position
from zerosum.games.spec import Spec, bounded

WORD_CELLS = 64  # A board this small fits a machine word, and has a prover.
MAX_SIDE = 26  # A column is named by one letter.

_BETWEEN_CELL_NAMES = re.compile(r"(?<=[0-9])(?=[A-Za-z])")


class FreePlacementGame(InARowGame):
    """A game of `k` in a row in which a stone may go on any empty cell."""

    k: int

    def _load_rules(self) -> Rules:
        if self._grid.size <= WORD_CELLS:
            return load_rules("mnk", (self.width, self.height, self.k))
        return line_shapes.load_shape_rules(self.width, self.height, self.k, exact=False)

    def _read_moves(self, text: str) -> Position:
        return self._replay(text, split_moves(_BETWEEN_CELL_NAMES.sub(" ", text)))

    def _write(self, position: Position) -> str:
        cells = position._record[1:]
        diagram = self._grid.write_diagram(cells)
        x_began = cells.count(1) - cells.count(2) == position.turn
        return diagram if x_began else f"{diagram} {SIDES[position.turn]}"

    def _draw(self, record: bytes) -> str:
        return self._grid.draw(record[1:])

    def _parse_move(self, record: bytes, name: str) -> int:
        return self._grid.parse_cell(name)

    def _name_move(self, record: bytes, move: int) -> str:
        return self._grid.cell_name(move)

    def _why_illegal(self, record: bytes, move: int) -> str:
        return f"cell {self._grid.cell_name(move)} is taken"

    def _validate(self, cells: bytes, turn: int | None) -> int:
        turn = side_to_move(cells, turn, o_may_begin=True)
        winning_stones(cells, turn, self._winning_lines(cells))
        return turn

    def _winning_lines(self, cells: bytes) -> tuple[Line, ...]:
        """List the runs of cells that win on this board if one player holds them."""
        return lines(self._grid, self.k)


@dataclass(frozen=True, eq=False)
class MNK(FreePlacementGame):
    """Place stones on empty cells; the first line of `k` or more wins."""

    width: int = 3
    height: int = 3
    k: int = 3

    spec_names = ("tictactoe", "mnk")
    examples: ClassVar[Mapping[str, str]] = {
        "tictactoe": "three in a row on a 3x3 board",
        "mnk:4x4,k=4": "k in a row on a board of up to 20x20",
    }

    def __post_init__(self) -> None:
        vars(self).update(
            width=bounded("width", self.width, 1, MAX_SIDE),
            height=bounded("height", self.height, 1, MAX_SIDE),
            k=bounded("k", self.k, 3, MAX_SIDE),
        )
        board = f"a {self.width}x{self.height} board"
        side = line_shapes.MAX_SIDE
        if self._grid.size > WORD_CELLS and max(self.width, self.height) > side:
            raise InvalidGameError(
                f"{board} is too large: the limit is {side}x{side}, "
                f"or {WORD_CELLS} cells with a longer side"
            )
        if self.k > max(self.width, self.height):
            raise InvalidGameError(f"a line of {self.k} does not fit on {board}")

    @cached_property
    def spec(self) -> str:
        """The canonical text from which `zerosum.game` makes this game."""
        if self.width == self.height == self.k == 3:
            return "tictactoe"
        return f"mnk:{self.width}x{self.height},k={self.k}"

    @classmethod
    def _from_spec(cls, spec: Spec) -> MNK:
        if spec.name == "tictactoe":
            return cls()
        return cls(*spec.size(3, 3), spec.integer("k", 3))
