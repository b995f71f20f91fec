"""Reading a file of positions, one a line, as editors, shells and spreadsheets save it."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from os import PathLike
from pathlib import Path

from zerosum.errors import IllegalMoveError, InvalidPositionError
from zerosum.games.base import Game
from zerosum.games.notation import parse_value, quoted
from zerosum.games.position import Position

MAX_LINE_LENGTH = 65_536

_MAX_TITLE_LINES = 5
_POSITION_HEADINGS = {"position", "positions", "moves", "board", "sequence"}
_VALUE_HEADINGS = {"value", "score", "expected"}
# A spreadsheet's #N/A or #REF! is no comment: skipping it would lose a row in silence.
_COMMENT = re.compile(r'(?:^[\s"]*|\s)#(?!N/A|[A-Z/0]+[!?]).*')
_EMPTY_ROW = re.compile(r'[\s,;"]*')


@dataclass(frozen=True)
class PositionLine:
    """One line of a position file. It has either a position or an error."""

    number: int
    text: str
    position: Position | None = None
    expected: int | None = None
    error: str | None = None


def read_positions(
    game: Game, source: str | PathLike[str] | io.BufferedReader
) -> Iterator[PositionLine]:
    """Yield the lines of a file, or of a buffered binary stream, as they arrive.

    Blank lines, `#` comments, a header row and the title above it are skipped. A bad line is
    yielded with its error, and reading goes on.
    """
    if isinstance(source, str | PathLike):
        with Path(source).open("rb") as stream:
            yield from read_positions(game, stream)
        return

    lines = _content_lines(source)
    header = None
    opening: list[PositionLine] = []
    # Bad lines at the top are held back until it is clear whether they are a table's title.
    for number, line in lines:
        if header := _Header.find(line):
            opening.clear()
            break
        opening.append(_read_line(game, number, line, None))
        if opening[-1].error is None or len(opening) > _MAX_TITLE_LINES:
            break
    yield from chain(opening, (_read_line(game, number, line, header) for number, line in lines))


@dataclass(frozen=True)
class _Header:
    """Where a table keeps its positions and their values."""

    delimiter: str
    position_column: int
    value_column: int | None

    @classmethod
    def find(cls, line: str) -> _Header | None:
        # A table with one column has no delimiter, so spaces and commas in it part moves.
        if line.strip('" ').lower() in _POSITION_HEADINGS:
            return cls("\t", 0, None)
        for delimiter in "\t;,|":
            headings = [cell.lower() for cell in _cells(line, delimiter)]
            positions = [i for i, heading in enumerate(headings) if heading in _POSITION_HEADINGS]
            values = [i for i, heading in enumerate(headings) if heading in _VALUE_HEADINGS]
            if positions:
                return cls(delimiter, positions[0], values[0] if values else None)
        words = line.lower().split()
        if len(words) == 2 and words[0] in _POSITION_HEADINGS and words[1] in _VALUE_HEADINGS:
            return cls(" ", 0, 1)
        return None

    def split(self, line: str) -> tuple[str, int | None]:
        cells = _cells(line.strip() if self.delimiter == " " else line, self.delimiter)
        if self.position_column >= len(cells):
            raise InvalidPositionError("the row ends before the column of positions")
        text = cells[self.position_column]
        if self.value_column is None or self.value_column >= len(cells):
            return text, None
        field = cells[self.value_column]
        value = parse_value(field)
        if field and value is None:
            raise InvalidPositionError(f"the value {quoted(field)} is not a whole number")
        return text, value


def _cells(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in row]


def _read_line(game: Game, number: int, line: str, header: _Header | None) -> PositionLine:
    if len(line) > MAX_LINE_LENGTH:
        return PositionLine(number, "", error=f"longer than {MAX_LINE_LENGTH} characters")
    try:
        text, expected = header.split(line) if header else game._split_line(line)
        return PositionLine(number, text, game.position(text), expected)
    except (InvalidPositionError, IllegalMoveError) as error:
        return PositionLine(number, line.strip(), error=str(error))


def _content_lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines that hold anything. One that is too long is cut just over."""
    is_utf16 = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    try:
        for number in count(1):
            line = rest = text.readline(MAX_LINE_LENGTH + 1)
            if not line:
                return
            while len(rest) > MAX_LINE_LENGTH and not rest.endswith("\n"):
                rest = text.readline(MAX_LINE_LENGTH + 1)
            # Before Python 3.11 the csv module raises on a NUL.
            line = line.rstrip("\n").replace("\0", "\ufffd")
            if len(line) <= MAX_LINE_LENGTH:
                line = _COMMENT.sub("", line)
            if not _EMPTY_ROW.fullmatch(line):
                yield number, line
    finally:
        if not stream.closed:
            text.detach()  # The stream is the caller's to close.
