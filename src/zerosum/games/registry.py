"""From a spec to a game. A game registers by being a module of this package."""

import importlib
import inspect
import pkgutil
from functools import cache, lru_cache
from pathlib import Path

from zerosum.errors import InvalidGameError
from zerosum.games.base import Game
from zerosum.games.notation import quoted
from zerosum.games.spec import Spec


def game(spec: str) -> Game:
    """Return the game that a spec names, such as "connect4:6x5" or "tictactoe"."""
    if not isinstance(spec, str):
        raise TypeError(f'a spec is a string such as "connect4", not {type(spec).__name__}')
    return _game(spec)


@cache
def game_classes() -> tuple[type[Game], ...]:
    """Return the classes of the built-in games."""
    found: list[type[Game]] = []
    for entry in pkgutil.iter_modules([str(Path(__file__).parent)]):
        module = importlib.import_module(f"{__package__}.{entry.name}")
        found += [
            member
            for _, member in inspect.getmembers(module, inspect.isclass)
            if member.__module__ == module.__name__
            and issubclass(member, Game)
            and member.spec_names
        ]
    return tuple(found)


# Unpickling a position asks for its game, and a shared game loads its rules only once.
@lru_cache(maxsize=64)
def _game(text: str) -> Game:
    spec = Spec(text)
    classes = {name: cls for cls in game_classes() for name in cls.spec_names}
    if spec.name not in classes:
        raise InvalidGameError(
            f"unknown game {quoted(text)}; the games are {', '.join(sorted(classes))}, "
            'with options after a colon, as in "connect4:6x5"'
        )
    found = classes[spec.name]._from_spec(spec)
    spec.reject_leftovers()
    return found
