"""The contract between a game and the rest of the package, which never asks which game it has.

The rules themselves are compiled. They work on *records*: a position as bytes, the side to move
first, then a byte a cell in `to_array` order, then whatever else the game needs. The compiled
side trusts a record, so each one either comes from the rules or is validated by its game.

To add a built-in game, make a package beside this file that exports a subclass of `Game` with
`spec_names`, a `spec` and the members under "What a game must supply". Each further member that
it replaces turns on one more feature.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zerosum._core import MARGIN_WIN, Rules
from zerosum.errors import IllegalMoveError, InvalidPositionError
from zerosum.games.drawn_text import DrawnText, is_status, single_spaced
from zerosum.games.notation import parse_value, quoted, split_fields
from zerosum.games.spec import Spec
from zerosum.support.internal import Internal

if TYPE_CHECKING:
    from zerosum._core.connect4_book import Index
    from zerosum._core.connect4_certificate import Writer
    from zerosum.games.drawing.picture import Picture
    from zerosum.games.indexing import Indexing
    from zerosum.games.symmetry import Symmetries

History: TypeAlias = tuple[int, ...] | None  # The moves from the start; None if read from a board.
Records: TypeAlias = NDArray[np.uint8]  # A row a record.
Flags: TypeAlias = NDArray[np.bool_]
Scores: TypeAlias = NDArray[np.int16]

ANY_TURN = 255  # As a side to move: the board is to decide.
MAX_PAGE_SIDE = 20
OWN_PREFIX = "custom."  # Of the spec by which a file or a link names a user's game.

_Self = TypeVar("_Self")


class Menu(NamedTuple):
    """How the web page offers a game."""

    place: int  # Among the games, lowest first.
    title: str
    rules: str  # What all its variants share. A `goal` gives the rest.
    variants: Sequence[tuple[str, ...]]  # A label, a spec and perhaps a start.

    @staticmethod
    def sizes(name: str, *sizes: str) -> list[tuple[str, str]]:
        return [(size.replace("x", " \u00d7 "), f"{name}:{size}") for size in sizes]


class GameContract(ABC, Internal):
    """The side of a `Game` that users do not call. It speaks of records, never of positions."""

    player_names: ClassVar[tuple[str, str]]

    # What a game must supply.

    @classmethod
    @abstractmethod
    def from_spec(cls: type[_Self], spec: Spec) -> _Self:
        """Make the game from the options that it takes out of a spec."""

    @abstractmethod
    def load_core(self) -> Rules:
        """Load the compiled rules for this game's parameters."""

    @property
    @abstractmethod
    def start_record(self) -> bytes:
        """The record of the starting position."""

    @abstractmethod
    def read_text(self, text: str) -> tuple[bytes, History]:
        """Read and validate a text that is stripped and not empty."""

    @abstractmethod
    def write_text(self, record: bytes, history: History) -> str:
        """Write a text that `position` reads back."""

    @abstractmethod
    def read_array(self, board: ArrayLike, turn: int | None) -> bytes:
        """Validate an array and return its record."""

    @abstractmethod
    def write_array(self, record: bytes) -> NDArray[np.int8]:
        """Return a new array of the board."""

    @abstractmethod
    def draw_text(self, record: bytes) -> str:
        """Draw the board in plain text."""

    @abstractmethod
    def parse_move(self, record: bytes, name: str) -> int:
        """Return the move with this name, legal or not, or raise IllegalMoveError."""

    @abstractmethod
    def name_move(self, record: bytes, move: int) -> str:
        """Name a move, legal or not. Raise IllegalMoveError if the int stands for none."""

    @abstractmethod
    def why_illegal(self, record: bytes, move: int) -> str:
        """Name the rule that forbids a move in an unfinished position."""

    # What sets a user's game apart.

    is_built_in: ClassVar[bool] = True

    @property
    def stored_spec(self) -> str:
        """The spec by which a saved game or a link names the game."""
        return str(self)

    @property
    def runs_without_gil(self) -> bool:
        """Whether several threads can search the game at once."""
        return True

    @property
    def proof_values_count_plies(self) -> bool:
        """Whether the prover's value of a win is one less for each ply before it."""
        return False

    # For searching and solving.

    points_a_unit: ClassVar[int] = 100  # What the evaluation gives for one point of a margin.
    may_never_end: ClassVar[bool] = False  # Whether the rules let play go on for ever.
    avoids_repetition: ClassVar[bool] = False  # Whether players must, as the rules do not count.

    def count_plies(self, record: bytes, history: History) -> int | None:
        return None if history is None else len(history)

    def value_of(self, record: bytes, score: int) -> int:
        """Put an exact score on the scale that this game's players use."""
        sign = (score > 0) - (score < 0)
        return sign if self.core.scores_count_plies else score - sign * MARGIN_WIN

    def values_of(self, records: Records, scores: Scores) -> Scores:
        """Do what `value_of` does, for a score or a row of scores for each record."""
        signs = np.sign(scores)
        values = signs if self.core.scores_count_plies else scores - signs * MARGIN_WIN
        return np.asarray(values, np.int16)

    def formula(self, record: bytes) -> tuple[int, int] | None:
        """Return an unfinished position's exact score and a best move, if that takes no search.

        A win whose length is unknown, or too long for a score, is worth DECISIVE.
        """
        return None

    def fits_tree(self, record: bytes) -> bool:
        """Whether the compiled search can hold the moves. If not, there must be a formula."""
        return True

    def normal_form(self, record: bytes) -> tuple[bytes, Sequence[int] | None]:
        """Return the record that stands for this one and its symmetric images.

        With it comes what each of its moves is in the given record; None if they are the same.
        """
        return record, None

    def miniature(self: _Self, record: bytes) -> tuple[_Self, bytes] | None:
        """Return a far easier unfinished position in which the same moves are likely to work.

        Long jobs try moves there first. Each of its moves must pass the turn.
        """
        return None

    # For files of positions.

    def split_line(self, line: str) -> tuple[str, int | None]:
        """Split a line of a position file into the position's text and its expected value."""
        fields = split_fields(line)
        value = parse_value(fields[-1]) if len(fields) > 1 else None
        return " ".join(fields if value is None else fields[:-1]), value

    def is_unfinished(self, lines: str) -> bool:
        """Whether lines of a position file are the first few of a record that takes more."""
        return False

    def split_row(self, row: str) -> list[str]:
        """Split a line of a position file that may hold several positions."""
        return [row]

    @property
    def drawn_text(self) -> DrawnText | None:
        """What reads back the lines of `draw_text`."""
        return None

    def unwritten_move(self, record: bytes, next_move: int) -> int | None:
        """Return a forced move that lists of moves leave out before this one."""
        return None

    def may_be_move_and_value(self, text: str) -> bool:
        """Whether a text that reads as two moves could have been meant as one, and its value."""
        return False

    # For batches. To *screen* is to turn many inputs into records at once, with a flag for each
    # that is plainly valid. The others are read one by one, so errors are worded in one place.

    @property
    def move_int_count(self) -> int | None:
        """One more than the largest int that is ever a move; None if there is no end to them."""
        return None

    def screen_boards(self, boards: NDArray[Any], turns: Records) -> tuple[Records, Flags] | None:
        """Screen an array of boards, each with its side to move or ANY_TURN."""
        return None

    def screen_texts(self, texts: Sequence[str]) -> tuple[Records, Flags] | None:
        return None

    # For data sets, and for levels that choose on many boards at once.

    # Whether a record is the side to move and a board, and each move but a pass fills one cell.
    is_plain_board: ClassVar[bool] = False

    @cached_property
    def symmetries(self) -> Symmetries:
        """The symmetries of a plain board."""
        raise NotImplementedError

    # For databases, opening books and certificates.

    has_books: ClassVar[bool] = False  # It takes a record in which each move fills one cell.

    def indexing(self) -> Indexing | None:
        """Return the numbering of positions on which a database rests."""
        return None

    def unchecked_records(self, boards: NDArray[Any]) -> Records | None:
        """Turn boards into records that may be invalid, which only an `Indexing` may be given."""
        return None

    def book_size(self, plies: int) -> int:
        """Estimate how many normal forms there are of at most this many plies."""
        raise NotImplementedError

    @cached_property
    def book_index(self) -> Index:
        """The numbering of positions on which a book rests."""
        raise NotImplementedError

    has_certificates: ClassVar[bool] = False

    def certificate_writer(
        self, record: bytes, good_move: Callable[[bytes, bool], int], write: Callable[[str], object]
    ) -> tuple[str, Writer]:
        """Return the lines of a certificate that give the position, and what writes its steps."""
        raise NotImplementedError

    # For playing.

    mistake_points: ClassVar[int] = 64  # The fall in its evaluation that a review calls a mistake.

    def level_limits(self) -> Mapping[str, tuple[int, int, float]]:
        """Give a level its own depth, nodes and slip, where two would be too close in strength.

        levels.py has the usual ones, and `benchmarks/levels.py` checks them by matches.
        """
        return {}

    # For notebooks and the web page.

    menu: ClassVar[Menu | None] = None

    @property
    def goal(self) -> str:
        """How the game is won, with the numbers and options of this variant."""
        return ""

    def draw_picture(self, record: bytes, start: bytes) -> Picture | None:
        """Draw a position of a game that began at `start`."""
        return None

    def page_board(self, record: bytes) -> list[Any] | None:
        """Return the board as JSON holds it, if there is one."""
        return list(self.write_array(record).tolist())

    def broken_page_limit(self, start: bytes) -> str | None:
        """Say what the page takes, if this is more. That bounds the work on a position too."""
        is_too_large = max(self.write_array(start).shape) > MAX_PAGE_SIDE
        return f"boards of at most {MAX_PAGE_SIDE} cells a side" if is_too_large else None

    # What a game inherits.

    @classmethod
    def expect(cls: type[_Self], game: object, error: Exception) -> _Self:
        """Check the argument of a tool that is made for this one game, such as its protocol."""
        if not isinstance(game, cls):
            raise error
        return game

    @cached_property
    def core(self) -> Rules:
        return self.load_core()

    def play_record(self, record: bytes, move: int) -> bytes:
        """Return the record after a move, or raise IllegalMoveError with the cause."""
        after = self.core.play(record, move)
        if after is not None:
            return after
        if self.core.result(record) is not None:
            raise IllegalMoveError(f"the game is over: {self.status(record)}")
        self.name_move(record, move)  # Raises for an int that is no move in any position.
        raise IllegalMoveError(self.why_illegal(record, move))

    def replay(self, text: str, names: Iterable[str]) -> tuple[bytes, History]:
        """Play named moves from the start. An error quotes `text`, the list as it was written."""
        record = self.start_record
        moves: list[int] = []
        try:
            for name in names:
                move = self.parse_move(record, name)
                record = self.play_record(record, move)
                moves.append(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {len(moves) + 1} of {quoted(text)}: {error}") from None
        return record, tuple(moves)

    def follow(
        self, text: str, record: bytes, moves: Iterable[tuple[int | None, str]]
    ) -> tuple[bytes, tuple[int, ...]]:
        """Play named moves, each by its player if one is given, with any that go unwritten."""
        played = []
        for number, (player, name) in enumerate(moves, 1):
            try:
                move = self.parse_move(record, name)
                if (forced := self.unwritten_move(record, move)) is not None:
                    record = self.play_record(record, forced)
                    played.append(forced)
                if player not in (None, record[0]) and self.core.result(record) is None:
                    raise IllegalMoveError(f"it is {self.player_names[record[0]]}'s turn")
                record = self.play_record(record, move)
                played.append(move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"move {number} of {quoted(text)}: {error}") from None
        return record, tuple(played)

    def undrawn(self, text: str) -> str:
        """Put a drawing into the game's notation. Any other text is returned as it is."""
        lines = [single_spaced(line) for line in text.splitlines() if line.strip()]
        if len(lines) < 2 or self.drawn_text is None:
            return text
        status = lines.pop().lower() if is_status(lines[-1]) else None
        diagram = self.drawn_text.diagram(lines)
        if diagram is None or status is None:
            return diagram or text
        # Where the board of a finished game does not show the side to move, it is the loser.
        sides = (" O", " X") if status.startswith(self.player_names[0].lower()) else (" X", " O")
        faults = []
        for side in "", *sides:
            try:
                if self.status(self.read_text(diagram + side)[0]).lower() == status:
                    return diagram + side
            except InvalidPositionError as error:
                faults.append(error)
        if len(faults) > len(sides):
            raise faults[1]
        raise InvalidPositionError(f"the board does not bear out its last line, {quoted(status)}")

    def winner_of(self, record: bytes) -> int | None:
        result = self.core.result(record)
        if not result:
            return None
        return record[0] if result > 0 else 1 - record[0]

    def status(self, record: bytes) -> str:
        if self.core.result(record) is None:
            return f"{self.player_names[record[0]]} to move"
        winner = self.winner_of(record)
        return "a draw" if winner is None else f"{self.player_names[winner]} has won"
