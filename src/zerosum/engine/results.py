"""What the verbs return and report. Everything is seen from the side to move."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum


class Outcome(str, Enum):
    """How the game ends with best play."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    def __str__(self) -> str:
        return self.value

    @classmethod
    def of(cls, value: int) -> Outcome:
        """Return the outcome that the sign of an exact value stands for."""
        return cls.WIN if value > 0 else cls.LOSS if value < 0 else cls.DRAW


@dataclass(frozen=True)
class Iteration:
    """One depth of a search. Its figures leave out the depths before it."""

    depth: int
    move: int
    move_name: str
    score: int
    pv: tuple[int, ...]
    nodes: int
    time_ms: float
    nps: float
    ebf: float
    """This depth's nodes over those of the depth before."""
    first_move_cutoff_rate: float
    table_hit_rate: float


@dataclass(frozen=True)
class SearchResult:
    """The best move that a search found within its limits."""

    move: int | None
    """None on a finished position."""
    move_name: str | None
    score: int
    """An estimate; or, for a win in n plies, `WIN - n`."""
    outcome: Outcome | None
    """None unless proven."""
    plies_to_end: int | None
    exact: bool
    """Whether the score is proven too. If only the outcome is, the game may end sooner."""
    pv: tuple[int, ...]
    """The line of play that the search expects, starting with `move`."""
    depth: int
    nodes: int
    time_ms: float
    nps: float
    ebf: float
    """The growth in nodes a ply, over the last four depths, which evens out odd and even."""
    first_move_cutoff_rate: float
    table_hit_rate: float
    iterations: tuple[Iteration, ...] = field(repr=False)


@dataclass(frozen=True)
class Solution:
    """The exact result of a position, and a move that attains it."""

    value: int | None
    """On the game's own scale; None after a weak solve."""
    outcome: Outcome
    plies_to_end: int | None
    """None for a draw, and where it is not computed."""
    move: int | None
    move_name: str | None
    pv: tuple[int, ...]
    """Best play to the end if that was asked for, and otherwise the move alone."""
    nodes: int
    time_ms: float


@dataclass(frozen=True)
class Progress:
    """How far a call has come: a search has a depth, score and line, and a solve has bounds."""

    nodes: int
    time_ms: float
    depth: int | None = None
    score: int | None = None
    pv: tuple[int, ...] = ()
    lower: int | None = None
    upper: int | None = None
    fraction: float | None = None
    """The share done, from 0 to 1, of a job that is split into pieces."""


class SearchStopped(Exception):
    """A solve or a perft was stopped, or ran out of time, before it had its answer.

    The value is proven to lie between `lower` and `upper`, both included. A perft has neither.
    """

    def __init__(self, lower: int | None, upper: int | None, nodes: int, time_ms: float) -> None:
        super().__init__(lower, upper, nodes, time_ms)
        self.lower = lower
        self.upper = upper
        self.nodes = nodes
        self.time_ms = time_ms

    def __str__(self) -> str:
        text = f"stopped after {self.time_ms:,.0f} ms and {self.nodes:,} nodes"
        if self.lower is None:
            return text
        return f"{text}; the value is between {self.lower} and {self.upper}"
