"""The interface that every reference game offers."""

from collections.abc import Hashable, Iterable
from typing import Protocol

State = Hashable


class Rules(Protocol):
    """A game over immutable states. Moves are the ints of the public interface."""

    spec: str
    """The text that names the same game to the engine."""

    def start(self) -> State:
        """The state before the first move."""

    def turn(self, state: State) -> int:
        """The player to move, 0 or 1."""

    def moves(self, state: State) -> list[int]:
        """The legal moves in ascending order; none once the game is over."""

    def play(self, state: State, move: int) -> State:
        """The state after a legal move."""

    def winner(self, state: State) -> int | None:
        """The player who has won, if any."""

    def win_value(self, state: State) -> int:
        """What a won, finished game is worth to its winner, on the game's own scale."""

    def rows(self, state: State) -> list[list[int]]:
        """The board, row 0 on top: 0 empty, 1 the first player, 2 the second."""


def replay(rules: Rules, line: Iterable[int], state: State | None = None) -> State:
    """The state after `line`, played from `state` or from the start."""
    state = rules.start() if state is None else state
    for move in line:
        if move not in rules.moves(state):
            raise ValueError(f"move {move} is illegal in {rules.rows(state)}")
        state = rules.play(state, move)
    return state
