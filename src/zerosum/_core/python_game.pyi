from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

_T = TypeVar("_T")
_Hook: TypeAlias = Callable[..., Any] | None

kernel: object

class NotPlainData(TypeError): ...

def fingerprint(data: object, budget: int = ...) -> int:
    """A 64-bit key. Raises NotPlainData if there is none, or past `budget` items."""

def checked_score(score: object) -> int:
    """Return an evaluation as an int, or raise ValueError."""

def position_key(own_key: int | None, turn: int, parent: int, move: int) -> int:
    """The table's key for a state with this key of its own, or else reached by this move."""

class Copier:
    """A faster `copy.deepcopy`. It remembers how each class is copied."""

    def __call__(self, original: _T) -> _T: ...

class Hooks:
    """A user's functions. Each method calls one, and checks what it returns."""

    def __init__(
        self,
        moves: _Hook,
        play: _Hook,
        undo: _Hook,
        result: _Hook,
        turn: _Hook,
        evaluate: _Hook,
        key: _Hook,
        rank: _Hook,
        is_noisy: _Hook,
    ) -> None: ...
    def numbered_moves(self, state: object) -> dict[int, Any]: ...
    def child_of(self, state: object, move: object) -> Any: ...
    def turn_of(self, state: object) -> int: ...
    def result_of(self, state: object) -> int:
        """A win, 0 or a loss as a score, or a number beyond those while play goes on."""
    def score_of(self, state: object) -> int: ...
    def key_of(self, state: object) -> int | None: ...

class Walker:
    """The states along one search's path. Its address is the kernel's only parameter."""

    tracer: Callable[[Any, int, int, int], object] | None
    """Given each node's state, window and score as its search ends, seen from its parent."""

    def __init__(self, hooks: Hooks, state: object, root_key: int, has_keys: bool) -> None: ...
    @property
    def address(self) -> int: ...
    def check(self) -> None:
        """Raise what the user's code raised during the search, if anything."""
