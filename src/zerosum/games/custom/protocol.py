"""What a user's rules consist of."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

State = TypeVar("State")
Move = TypeVar("Move")

REQUIRED = ("start", "turn", "moves", "play", "result")
OPTIONAL = ("evaluate", "key", "rank", "is_noisy", "undo", "move_name")


class GameRules(Protocol[State, Move]):
    """A game's rules: any object, class or module with these functions. It may also have:

    evaluate(state)        A whole number within 28,999 of 0, for the side to move.
    key(state)             Plain data that is equal just when the states are the same position.
    rank(state, move)      Moves that rank higher are tried first.
    is_noisy(state, move)  Whether to follow the move past the depth limit, as for a capture.
    undo(state, move)      Takes a move back; `play` then changes the state in place. With a third
                           parameter, it is also given what `play` returned.
    move_name(move)        The move as text; by default `str(move)`.
    """

    def start(self) -> State:
        """Return the state before the first move."""

    def turn(self, state: State, /) -> int:
        """Return the side to move, 0 or 1, in a finished game too."""

    def moves(self, state: State, /) -> Iterable[Move]:
        """Return or yield the legal moves of an unfinished game: at least one."""

    def play(self, state: State, move: Move, /) -> Any:
        """Return the state after a move, and leave this one as it is."""

    def result(self, state: State, /) -> float | None:
        """Return None while play goes on; then 1, 0 or -1 for the side to move."""


def functions_of(rules: object) -> dict[str, Any]:
    """Return the rules' functions by name, with None for those that are left out."""
    found = {name: getattr(rules, name, None) for name in REQUIRED + OPTIONAL}
    if missing := [name for name in REQUIRED if not callable(found[name])]:
        raise TypeError(
            f"the rules lack {', '.join(f'{name}()' for name in missing)}: "
            f"a game needs the functions {', '.join(REQUIRED)}"
        )
    for name in OPTIONAL:
        if found[name] is not None and not callable(found[name]):
            raise TypeError(f"the rules' {name} must be a function, not {found[name]!r}")
    return found
