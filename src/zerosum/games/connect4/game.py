"""Connect Four on any board of up to 128 bits, flat or wrapped into a cylinder."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from numpy.typing import NDArray

from zerosum._core import WIN, Rules, load_module, load_rules
from zerosum._core.connect4_book import Index
from zerosum.errors import IllegalMoveError, InvalidGameError, InvalidPositionError
from zerosum.games.connect4 import gravity, symmetry
from zerosum.games.connect4 import networks as connect4_networks
from zerosum.games.connect4.bonuses import for_board as bonuses_for
from zerosum.games.contract import Flags, History, Menu, Records, Scores
from zerosum.games.grid import SIDES
from zerosum.games.grid_game import CHUNK_ROWS
from zerosum.games.in_a_row import InARowGame, Line, lines, side_to_move, winning_stones
from zerosum.games.notation import (
    last_field_stands_apart,
    parse_value,
    quoted,
    split_fields,
    split_moves,
)
from zerosum.games.spec import Spec, bounded
from zerosum.games.symmetry import Symmetries
from zerosum.support.arguments import one_of

if TYPE_CHECKING:
    from zerosum._core.connect4_certificate import Writer
    from zerosum.games.drawing.picture import Picture
    from zerosum.games.indexing import Indexing

COLUMN_NAMES = "123456789abcdefghijklmnopqrstuvwxyz"
MAX_BITS = 128  # A column takes a bit a cell, and one more that stops lines from wrapping.
_RULES = "misere", "popout"
_MINIATURE_CUT = 4  # Rows. An even number leaves each row with the player whom it favours.
_LEAST_MINIATURE_HEIGHT = 6  # Lower boards play too differently to be a guide.

# What a spreadsheet makes of a long move string: 4.45E+11, 4453.0, or 15 digits and then zeros.
_AS_NUMBER = re.compile(r"[0-9]e\+[0-9]|\.[0-9]+e[0-9]|[0-9]\.0+$|^[1-9]{15}0+$", re.IGNORECASE)
_TWO_DIGITS = re.compile(r"[1-9] [1-9]")
# From a character to its column; 255 for none.
_COLUMN_OF_BYTE = bytes(COLUMN_NAMES.find(chr(code)) % 256 for code in range(256))


@dataclass(frozen=True, eq=False)
class ConnectFour(InARowGame):
    """Drop stones into columns; the first line of `connect` stones wins. X begins."""

    width: int = 7
    height: int = 6
    connect: int = 4
    cylinder: bool = False

    spec_names = ("connect4",)
    examples: ClassVar[Mapping[str, str]] = {
        "connect4": "Connect Four on the standard board, 7 wide and 6 high",
        "connect4:6x5": "another size, with width * (height + 1) up to 128",
        "connect4:5x4,connect=3": "another line length, from 3 to 6",
        "connect4:7x6,cylinder": "lines wrap around from the last column to the first",
        "connect4:5x4,misere": "whoever completes a line loses",
        "connect4:7x6,popout": "a player may instead pop a stone out of the bottom row",
    }
    menu = Menu(
        1,
        "Connect Four",
        "Drop a disc into a column.",
        [
            *Menu.sizes("connect4", "7x6", "5x4", "6x5", "8x7", "9x7", "10x8"),
            ("Cylinder", "connect4:7x6,cylinder"),
            ("Connect three", "connect4:5x4,connect=3"),
            ("Connect five", "connect4:9x6,connect=5"),
            ("PopOut", "connect4:7x6,popout"),
            ("Misère", "connect4:7x6,misere"),
        ],
    )
    rule: ClassVar[str] = ""
    """The word in the spec of a variant with other rules: misere or popout."""
    has_gravity = has_books = has_certificates = True
    mistake_points = 32  # About a threat.

    def __post_init__(self) -> None:
        if self.cylinder not in (False, True):
            raise InvalidGameError(f"cylinder must be True or False, not {self.cylinder!r}")
        vars(self).update(
            width=bounded("width", self.width, 1, len(COLUMN_NAMES)),
            height=bounded("height", self.height, 1, MAX_BITS - 1),
            connect=bounded("connect", self.connect, 3, 6),
            cylinder=bool(self.cylinder),
        )
        if self.bits > MAX_BITS:
            raise InvalidGameError(
                f"a {self.width}x{self.height} board is too large: "
                f"width * (height + 1) is {self.bits}, and the limit is {MAX_BITS}"
            )
        if self.cylinder and self.width < self.connect:
            raise InvalidGameError(
                f"a cylinder must be at least {self.connect} wide, or a line would meet itself"
            )

    @cached_property
    def spec(self) -> str:
        """The canonical text from which `zerosum.game` makes this game."""
        options = f"{self.width}x{self.height}"
        if self.connect != 4:
            options += f",connect={self.connect}"
        if self.cylinder:
            options += ",cylinder"
        if self.rule:
            options += f",{self.rule}"
        return "connect4" if options == "7x6" else f"connect4:{options}"

    @classmethod
    def from_spec(cls, spec: Spec) -> ConnectFour:
        shape = *spec.size(7, 6), spec.integer("connect", 4), spec.flag("cylinder")
        rules = [rule for rule in _RULES if spec.flag(rule)]
        if len(rules) > 1:
            raise InvalidGameError(f"{' and '.join(rules)} cannot be combined")
        return cls.under("".join(rules))(*shape)

    @staticmethod
    def under(rule: str) -> type[ConnectFour]:
        """Return the class of the games with this `rule`."""
        one_of("rule", rule, ("", *_RULES))
        classes: list[type[ConnectFour]] = [ConnectFour, *ConnectFour.__subclasses__()]
        return next(each for each in classes if each.rule == rule)

    @property
    def bits(self) -> int:
        """The size of a bitboard."""
        return self.width * (self.height + 1)

    def load_core(self, bonuses: NDArray[np.int16] | None = None) -> Rules:
        if bonuses is None:
            bonuses = bonuses_for(self.width, self.cylinder)
        module = self._fastest_module()
        tables = np.zeros(load_module(module).TABLES_SIZE, np.uint8)
        shape = (self.width, self.height, self.connect, self.cylinder)
        return load_rules(module, (*shape, connect4_networks.shipped(), tables, bonuses))

    def _fastest_module(self) -> str:
        """Each module has room for so many bits of board, and for so many pairs of lines."""
        is_plain, pairs = self.connect == 4 and not self.cylinder, self._count_line_pairs
        if is_plain and self.height <= 7:
            if self.width <= 8:
                return "connect4_bytes"
            if self.bits > 64 and self.width <= 15:
                return "connect4_wide_bytes"
        if self.bits <= 64 and pairs() <= 64:
            return "connect4_word"
        if is_plain and self.width <= 8 and self.height <= 15 and pairs() <= 128:
            return "connect4_tall"
        return "connect4_wide"

    def _count_line_pairs(self) -> int:
        """Count a line and its mirror image as one."""
        images = [
            cell + self.width - 1 - 2 * (cell % self.width) for cell in range(self.layout.size)
        ]
        return len(
            {
                frozenset({frozenset(line), frozenset(images[cell] for cell in line)})
                for line in self.all_lines
            }
        )

    @property
    def all_lines(self) -> tuple[Line, ...]:
        return lines(self.layout, self.connect, cylinder=self.cylinder)

    @property
    def move_int_count(self) -> int:
        return self.width

    def read_moves(self, text: str) -> tuple[bytes, History]:
        if _AS_NUMBER.search(text):
            raise InvalidPositionError(
                f"{quoted(text)} looks like moves that a spreadsheet turned into a number: "
                "format the column as text and enter them again"
            )
        fields = split_moves(text)
        return self.replay(text, self._split_run(fields[0]) if len(fields) == 1 else fields)

    def _split_run(self, run: str) -> Sequence[str]:
        return run

    def screen_texts(self, texts: Sequence[str]) -> tuple[Records, Flags]:
        records = np.zeros((len(texts), 1 + self.layout.size), np.uint8)
        passed = np.empty(len(texts), np.bool_)
        screen = self._new_screen()
        for start in range(0, len(texts), CHUNK_ROWS):
            rows = slice(start, start + CHUNK_ROWS)
            moves = "".join(texts[rows]).encode("ascii", "replace").translate(_COLUMN_OF_BYTE)
            lengths = np.fromiter(map(len, texts[rows]), np.int64)
            screen.move_strings(moves, lengths, records[rows], passed[rows])
        return records, passed

    def write_text(self, record: bytes, history: History) -> str:
        if history is None:
            return self.layout.write_diagram(record[1:])
        return "".join(COLUMN_NAMES[move] for move in history)

    def draw_text(self, record: bytes) -> str:
        return self.layout.draw(record[1:], COLUMN_NAMES[: self.width])

    @property
    def goal(self) -> str:
        joined = " The left and right edges join, so a line may run across them." * self.cylinder
        return self._aim + joined

    @property
    def _aim(self) -> str:
        return f"{self.connect} in a row wins."

    def draw_picture(self, record: bytes, start: bytes) -> Picture:
        from zerosum.games.connect4 import picture

        return picture.draw(self, record, self.layout, self.all_lines, self.rule)

    def value_of(self, record: bytes, score: int) -> int:
        if score == 0:
            return 0
        empty_at_the_end = record.count(0, 1) - (WIN - abs(score))
        return (empty_at_the_end // 2 + 1) * (1 if score > 0 else -1)

    def values_of(self, records: Records, scores: Scores) -> Scores:
        empty = (records[:, 1:] == 0).sum(axis=1, dtype=np.int16)
        empty_at_the_end = (empty if scores.ndim == 1 else empty[:, None]) - (WIN - np.abs(scores))
        return np.asarray((empty_at_the_end // 2 + 1) * np.sign(scores), np.int16)

    def normal_form(self, record: bytes) -> tuple[bytes, Sequence[int]]:
        return max((bytes(apply(record)), columns) for columns, apply in self._rearrangements)

    def miniature(self, record: bytes) -> tuple[ConnectFour, bytes] | None:
        """The same stones on a lower board, if they fit."""
        height, cut = self.height - _MINIATURE_CUT, 1 + _MINIATURE_CUT * self.width
        if self.rule or height < _LEAST_MINIATURE_HEIGHT or any(record[1:cut]) or all(record[cut:]):
            return None
        return replace(self, height=height), record[:1] + record[cut:]

    @cached_property
    def _rearrangements(self) -> list[symmetry.Rearrangement]:
        return symmetry.rearrangements(self.layout, cylinder=self.cylinder)

    @cached_property
    def symmetries(self) -> Symmetries:
        cells = np.arange(self.layout.size).reshape(self.height, self.width)
        moves = [columns for columns, _ in self._rearrangements]
        return Symmetries([cells[:, columns].ravel().tolist() for columns in moves], moves)

    def indexing(self) -> Indexing:
        from zerosum.games.in_a_row_indexing import InARowIndexing

        row_starts = range(0, self.layout.size, self.width)
        symmetries = dict.fromkeys(
            tuple(row + column for row in row_starts for column in columns)
            for columns, _ in self._rearrangements
        )
        stacks = [[row + column for row in reversed(row_starts)] for column in range(self.width)]
        parts = self.spec, self.layout, list(symmetries), stacks, self.all_lines
        return InARowIndexing(*parts, misere=self.rule == "misere")

    def book_size(self, plies: int) -> int:
        """The ways to fill the columns, times the ways to colour the stones."""
        shapes = [1] + [0] * plies  # by number of stones, for the columns so far
        for _ in range(self.width):
            shapes = [sum(shapes[max(n - self.height, 0) : n + 1]) for n in range(plies + 1)]
        boards = sum(count * math.comb(n, n // 2) for n, count in enumerate(shapes))
        return boards // len(self._rearrangements) + 1

    @cached_property
    def book_index(self) -> Index:
        return Index(self.width, self.height, self.connect, self.cylinder)

    def certificate_writer(
        self, record: bytes, good_move: Callable[[bytes, bool], int], write: Callable[[str], object]
    ) -> tuple[str, Writer]:
        from zerosum._core.connect4_certificate import Writer

        shape = "cylinder" if self.cylinder else "flat"
        header = f"game {self.width} {self.height} {self.connect} {shape}"
        header += f"\nposition {self.layout.write_diagram(record[1:])}"
        return header, Writer(
            self.width, self.height, self.connect, self.cylinder, good_move, write
        )

    def may_be_move_and_value(self, text: str) -> bool:
        return _TWO_DIGITS.fullmatch(text) is not None

    def split_line(self, line: str) -> tuple[str, int | None]:
        fields = split_fields(line)
        if fields and self.layout.is_diagram(fields[0]):
            return super().split_line(line)
        # Values look like columns: "44 5" is a position and its value, "4 5" is two moves.
        if len(fields) == 2 and len(fields[0]) > 1:
            value = parse_value(fields[1])
            if value is None:
                raise InvalidPositionError(f"the value {quoted(fields[1])} is not a whole number")
            return fields[0], value
        if last_field_stands_apart(line) and (value := parse_value(fields[-1])) is not None:
            return " ".join(fields[:-1]), value
        if len(fields) > 1 and fields[-1] not in self._columns and parse_value(fields[-1]):
            raise InvalidPositionError(
                f"{quoted(fields[-1])} is not a column; if it is a value, give the file a header "
                'row, "moves value"'
            )
        return " ".join(fields), None

    @cached_property
    def _columns(self) -> dict[str, int]:
        names = COLUMN_NAMES[: self.width]
        return {name: move for case in (names, names.upper()) for move, name in enumerate(case)}

    def parse_move(self, record: bytes, name: str) -> int:
        move = self._columns.get(name)
        if move is not None:
            return move
        if name == "0":
            raise IllegalMoveError("there is no column 0: columns count from 1, not from 0")
        last = COLUMN_NAMES[self.width - 1]
        columns = f"1 to {last}" if self.width <= 9 else f"1 to 9, then letters up to {last}"
        raise IllegalMoveError(f"{quoted(name)} is not a column: columns are {columns}")

    def name_move(self, record: bytes, move: int) -> str:
        if not 0 <= move < self.width:
            raise IllegalMoveError(
                f"there is no move {move}: as ints, columns are 0 to {self.width - 1}"
            )
        return COLUMN_NAMES[move]

    def why_illegal(self, record: bytes, move: int) -> str:
        return f"column {COLUMN_NAMES[move]} is full"

    def checked_record(self, cells: bytes, turn: int | None) -> bytes:
        self._check_gravity(cells)
        turn = side_to_move(cells, turn, o_may_begin=False)
        earlier_boards = [cells]
        if last_stones := winning_stones(cells, turn, self.all_lines):
            on_top = [i for i in last_stones if i < self.width or not cells[i - self.width]]
            if not on_top:
                raise InvalidPositionError(
                    f"no single last move makes {SIDES[1 - turn]}'s win: "
                    "stones were dropped on it after the end"
                )
            earlier_boards = [cells[:i] + b"\0" + cells[i + 1 :] for i in on_top]
        if not any(gravity.may_be_played(self.layout, board) for board in earlier_boards):
            raise InvalidPositionError(
                "no order of play stacks the stones this way, with X first and turns alternating"
            )
        return bytes([turn]) + cells

    def _check_gravity(self, cells: bytes) -> None:
        column = gravity.floating_column(self.layout, cells)
        if column is not None:
            orientation = gravity.misreading(self.layout, cells)
            hint = f": is the board {orientation}? The top row comes first" if orientation else ""
            raise InvalidPositionError(f"a floating stone in column {COLUMN_NAMES[column]}{hint}")
