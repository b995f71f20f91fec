"""Checks a certificate: a proof of who wins a game of Connect Four.

    python verify.py FILE

This file stands alone, so that it can be read and run by someone who trusts nothing else. It knows
the rules, and two lemmas: that a reflected or turned board is the same game (`Board.image`), and
the pairing strategy (`check_pairing`).

A proof is for one player, the *claimant*, against the other, the *rival*. Its *goal* is a win, or
at least a draw. It is a list of *steps*, each of which says:

    The claimant reaches the goal from every unfinished position with the rival to move in which
      - just the cells `filled` hold stones,
      - the cells `stones` hold the claimant's, and
      - each of the lines `closed` holds one of the claimant's, so the rival cannot complete it.

A step shows this with an answer to every move of the rival's, which ends the game or leads to an
earlier step; or else by a pairing. So by induction, every step that passes is true.

The file is gzipped text. Sets of cells and of lines are in hexadecimal.

    zerosum certificate 1
    game WIDTH HEIGHT CONNECT flat|cylinder
    position ROW/ROW/...                 the top row first, in X, O and dots; X began
    goal X|O win|draw                    begins a proof; a draw takes one for each player
    step FILLED STONES CLOSED REPLY...   a reply for each column that the rival may play
    pair FILLED STONES CLOSED CUTS
    start REPLY                          ends a proof: how the position leads to a step
    end

A reply is COLUMN:BACK:SYMMETRY. The claimant plays in the column, and then the board's image under
the symmetry fits the step that is so many back. Parts that are not needed are left off its end. The
column is "-" where the claimant has no move to make. Columns and symmetries count from 0.
"""

from __future__ import annotations

import gzip
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from itertools import product
from os import PathLike
from typing import NamedTuple

VERSION = 1
MAX_BITS = 128
MAX_TEXT = 2**31  # bytes
MAX_STEPS = 20_000_000  # They take about 4 GB of memory, and some hours.
MAX_LINE = 1000  # characters

_NUMBER = "[0-9]{1,9}"
_SET = "([0-9a-f]+)"
_REPLY = re.compile(f"(-|{_NUMBER})(?::({_NUMBER}))?(?::({_NUMBER}))?")
_STEP = re.compile(f"(step|pair) {_SET} {_SET} {_SET}(.*)")


class ProofError(ValueError):
    """The file proves nothing. The message says why."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ProofError(complaint)


def members(bits: int) -> Iterator[int]:
    """Yield the number of each bit that is set."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


class Board:
    """The rules. A set of cells is an int, with bit `column * (height + 1) + row` for each.

    A set of lines is an int too, with bit n for the line whose set of cells is the n-th smallest.
    """

    def __init__(self, width: int, height: int, connect: int, cylinder: bool) -> None:
        require(width >= 1 and height >= 1 and connect >= 3, "there is no such game")
        require(width * (height + 1) <= MAX_BITS and connect <= MAX_BITS, "the board is too large")
        require(width >= connect or not cylinder, "the cylinder is narrower than a line")
        self.width, self.height, self.connect, self.cylinder = width, height, connect, cylinder
        self.columns = [sum(self.cell(x, y) for y in range(height)) for x in range(width)]
        self.cells = sum(self.columns)
        self.lines = sorted(self._find_lines())
        self.through = {
            1 << bit: sum(1 << n for n, line in enumerate(self.lines) if line >> bit & 1)
            for bit in members(self.cells)
        }
        # Symmetry s mirrors the board if s is odd, and then turns it right by s // 2 columns.
        self.symmetries = [
            [((width - 1 - x if s % 2 else x) + s // 2) % width for x in range(width)]
            for s in range(2 * width if cylinder else 2)
        ]
        numbers = {line: n for n, line in enumerate(self.lines)}
        self.line_images = [
            [numbers[self.moved(line, places)] for line in self.lines] for places in self.symmetries
        ]

    def _find_lines(self) -> Iterator[int]:
        found = set()
        directions = (0, 1), (1, 0), (1, 1), (1, -1)
        for x, y, (right, up) in product(range(self.width), range(self.height), directions):
            run = [(x + i * right, y + i * up) for i in range(self.connect)]
            if all(0 <= y < self.height and (self.cylinder or x < self.width) for x, y in run):
                found.add(sum(self.cell(x % self.width, y) for x, y in run))
        return iter(found)

    def cell(self, column: int, row: int) -> int:
        return 1 << column * (self.height + 1) + row

    def landing(self, filled: int, column: int) -> int:
        """Return the lowest empty cell of a column, or 0 if it is full."""
        empty = self.columns[column] & ~filled
        return empty & -empty

    def lines_through(self, cells: int) -> int:
        lines = 0
        for bit in members(cells):
            lines |= self.through[1 << bit]
        return lines

    def lies_within(self, lines: int, cells: int) -> bool:
        """Whether any of the lines lies wholly within the cells."""
        return any(self.lines[n] & ~cells == 0 for n in members(lines))

    def completes(self, cell: int, stones: int) -> bool:
        return self.lies_within(self.through[cell], stones | cell)

    def moved(self, cells: int, places: list[int]) -> int:
        stride, first = self.height + 1, self.columns[0]
        return sum((cells >> x * stride & first) << to * stride for x, to in enumerate(places))

    def image(self, step: Step, symmetry: int) -> Step:
        """Lemma 1: a symmetry turns lines into lines and columns into columns, so keeps a value."""
        if symmetry == 0:
            return step
        places, lines = self.symmetries[symmetry], self.line_images[symmetry]
        closed = sum(1 << lines[n] for n in members(step.closed))
        return Step(self.moved(step.filled, places), self.moved(step.stones, places), closed)


class Step(NamedTuple):
    """What is known of a position, or what a step asks of one."""

    filled: int
    stones: int
    closed: int

    def fits(self, asked: Step) -> bool:
        return (
            self.filled == asked.filled
            and asked.stones & ~self.stones == 0
            and asked.closed & ~self.closed == 0
        )


class Proof(NamedTuple):
    claimant: str
    must_win: bool
    steps: list[Step]  # those that have passed


def check_step(board: Board, proof: Proof, step: Step, replies: list[str]) -> None:
    moves = [(x, cell) for x in range(board.width) if (cell := board.landing(step.filled, x))]
    require(moves, "the game is over")
    require(len(replies) == len(moves), f"{len(moves)} replies are needed, not {len(replies)}")
    for (column, cell), reply in zip(moves, replies, strict=True):
        try:
            may_win = board.lies_within(board.through[cell] & ~step.closed, step.filled | cell)
            require(not may_win, "the rival may have won")
            check_reply(board, proof, Step(step.filled | cell, step.stones, step.closed), reply)
        except ProofError as error:
            raise ProofError(f"after a move in column {column}, {error}") from None


def check_reply(board: Board, proof: Proof, known: Step, reply: str, moves: bool = True) -> None:
    """Check that the claimant reaches the goal, being to move unless `moves` is False."""
    if not (parts := _REPLY.fullmatch(reply)):
        raise ProofError("the reply is malformed")
    column, back, symmetry = parts[1], int(parts[2] or 0), int(parts[3] or 0)
    if moves and known.filled != board.cells:
        require(column != "-" and int(column) < board.width, "the reply names no column")
        cell = board.landing(known.filled, int(column))
        require(cell, "the reply is in a full column")
        if parts[2] is None and board.completes(cell, known.stones):
            return
        known = Step(known.filled | cell, known.stones | cell, known.closed | board.through[cell])
    else:
        require(column == "-", "the reply is out of turn")
    if known.filled == board.cells:
        require(not proof.must_win, "the game may be drawn")
        return
    require(1 <= back <= len(proof.steps), "the reply neither wins nor leads to an earlier step")
    require(symmetry < len(board.symmetries), "the reply names no symmetry")
    require(board.image(known, symmetry).fits(proof.steps[-back]), "the next step does not fit")


def check_pairing(board: Board, must_win: bool, step: Step, cuts: int) -> None:
    """Lemma 2: the claimant reaches the goal by answering moves in pairs.

    A *cut* is an empty cell that would complete a line of the claimant's. The cell under it is
    *poisoned*: if the rival plays there, the claimant wins. The other empty cells under a cut, and
    those of columns without one, are *free*. In each column, pair the free cells off from the top.
    An odd one is left at the bottom of an even number of columns: pair those with each other.

    Whenever the rival takes a free cell, its partner can be played, and the claimant takes it.
    So the claimant gets the upper cell of each pair within a column, its *share*, and the rival
    gets nothing from a cut upward. If the rival has no line in what is left, it cannot win. It is
    also the first to run out of free cells, so it loses if there is a cut, or a line in the share.
    """
    require(cuts & ~board.cells == 0, "a cut is off the board")
    share = reach = free_count = 0
    for column in board.columns:
        cut, free = cuts & column, column & ~step.filled
        if cut:
            require(cut & cut - 1 == 0, "a column has two cuts")
            require(cut >> 1 & free, "a cut has no empty cell under it")
            require(board.completes(cut, step.stones), "a cut completes no line")
            free &= (cut >> 1) - 1
        rows = list(members(free))
        free_count += len(rows)
        share |= sum(1 << row for row in rows[:0:-2])
        reach |= column & cut - 1  # with no cut, the whole column
    require(free_count % 2 == 0, "the free cells cannot be paired")
    unclosed = board.lines_through(reach & ~step.filled) & ~step.closed
    require(not board.lies_within(unclosed, reach & ~share), "the rival may complete a line")
    if must_win and not cuts:
        has_line = board.lies_within(board.lines_through(share), step.stones | share)
        require(has_line, "the game may be drawn")


class Certificate(NamedTuple):
    board: Board
    diagram: str
    proofs: list[Proof]

    @property
    def result(self) -> str:
        """What it proves, with best play: "X wins", "O wins", "draw" or "X does not lose"."""
        winners = [proof.claimant for proof in self.proofs if proof.must_win]
        if winners:
            return f"{winners[0]} wins"
        return "draw" if len(self.proofs) == 2 else f"{self.proofs[0].claimant} does not lose"

    def __str__(self) -> str:
        board, shape = self.board, "cylinder" if self.board.cylinder else "board"
        game = f"{board.width}x{board.height} {shape}, {board.connect} in a row"
        start = self.diagram if self.diagram.strip("./") else "the empty board"
        return f"{game}, from {start}: {self.result}"


def read_position(board: Board, diagram: str) -> dict[str, int]:
    """Return each player's stones."""
    rows, stones = diagram.split("/")[::-1], {"X": 0, "O": 0, ".": 0}
    require(list(map(len, rows)) == [board.width] * board.height, "the position has another size")
    for x, y in product(range(board.width), range(board.height)):
        require(y == 0 or rows[y][x] == "." or rows[y - 1][x] != ".", "a stone is floating")
        stones[rows[y][x]] |= board.cell(x, y)
    require(stones["X"].bit_count() - stones["O"].bit_count() in (0, 1), "X and O must take turns")
    has_line = any(line & ~stones[player] == 0 for line in board.lines for player in "XO")
    require(stones.pop(".") and not has_line, "the game is over")
    return stones


def check_proof(board: Board, stones: dict[str, int], proof: Proof, lines: Iterator[str]) -> None:
    while parts := _STEP.fullmatch(line := next(lines)):
        step = Step(int(parts[2], 16), int(parts[3], 16), int(parts[4], 16))
        require((step.filled | step.stones) & ~board.cells == 0, "a cell is off the board")
        require(step.closed >> len(board.lines) == 0, "the board has no such line")
        if parts[1] == "step":
            check_step(board, proof, step, parts[5].split(" ")[1:])
        else:
            check_pairing(board, proof.must_win, step, int(expect(f" {_SET}", parts[5])[0], 16))
        proof.steps.append(step)
    own, filled = stones[proof.claimant], stones["X"] | stones["O"]
    moves = "XO"[filled.bit_count() % 2] == proof.claimant
    [reply] = expect("start (.*)", line)
    check_reply(board, proof, Step(filled, own, board.lines_through(own)), reply, moves)


def check_text(lines: Iterator[str]) -> Certificate:
    require(
        title := re.fullmatch(f"zerosum certificate ({_NUMBER})", next(lines)), "no certificate"
    )
    require(title and int(title[1]) == VERSION, f"this checker reads only version {VERSION}")
    *sizes, shape = expect(f"game ({_NUMBER}) ({_NUMBER}) ({_NUMBER}) (flat|cylinder)", next(lines))
    width, height, connect = map(int, sizes)
    board = Board(width, height, connect, shape == "cylinder")
    [diagram] = expect("position ([XO./]+)", next(lines))
    stones, proofs = read_position(board, diagram), dict[str, Proof]()
    while (line := next(lines)) != "end":
        claimant, goal = expect("goal (X|O) (win|draw)", line)
        require(claimant not in proofs, f"{claimant} has a proof already")
        proofs[claimant] = Proof(claimant, goal == "win", [])
        check_proof(board, stones, proofs[claimant], lines)
    require(proofs, "there is no proof")
    require(next(lines, None) is None, "there is more after the end")
    return Certificate(board, diagram, list(proofs.values()))


def expect(pattern: str, line: str) -> tuple[str, ...]:
    if not (parts := re.fullmatch(pattern, line)):
        raise ProofError(f"{line[:40]!r} is malformed or out of place")
    return parts.groups()


def count_lines(path: str | PathLike[str]) -> int:
    """Unpack the whole file once, so that a damaged or oversized one is refused before any work."""
    size = count = 0
    try:
        with gzip.open(path) as file:
            while chunk := file.read(2**20):
                size, count = size + len(chunk), count + chunk.count(b"\n")
                require(len(chunk) <= MAX_LINE * (chunk.count(b"\n") + 1), "its lines are too long")
                require(size <= MAX_TEXT, f"it unpacks to more than {MAX_TEXT:,} bytes")
                require(count <= MAX_STEPS, f"it has more than {MAX_STEPS:,} steps")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ProofError(f"it is damaged, or is no certificate ({error})") from None
    return count


def verify(path: str | PathLike[str], report: Callable[[float], object] = float) -> Certificate:
    """Return what the file proves, or raise ProofError. `report` is told the share that is done."""
    total, number = count_lines(path), 0

    def lines(read: Callable[[int], str]) -> Iterator[str]:
        nonlocal number
        while line := read(MAX_LINE):
            number += 1
            require(len(line) < MAX_LINE, "it is too long")
            if number % 1000 == 0:
                report(number / total)
            yield line.removesuffix("\n")

    try:
        with gzip.open(path, "rt", encoding="latin-1") as file:
            return check_text(lines(file.readline))
    except ProofError as error:
        raise ProofError(f"line {number}: {error}") from None
    except StopIteration:
        raise ProofError(f"it stops short, after line {number}") from None


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python verify.py FILE")
    try:
        print(verify(sys.argv[1]))
    except (ProofError, OSError) as fault:
        sys.exit(f"{sys.argv[1]} proves nothing: {fault}")
