"""Reading the parts of a spec such as `connect4:5x4,connect=3`."""

import operator
import re
from typing import SupportsIndex

from zerosum.errors import InvalidGameError
from zerosum.games.notation import quoted

_NUMBER = re.compile(r"[0-9]{1,18}")
_SIZE = re.compile(r"([0-9]{1,9})x([0-9]{1,9})")


class Spec:
    """A game's name and options. The game takes those it knows; any left over are an error."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.name, _, options = "".join(text.lower().split()).partition(":")
        self._options: dict[str, str | None] = {}
        self._known: list[str] = []
        for option in filter(None, options.split(",")):
            key, equals, value = option.partition("=")
            if key in self._options:
                raise self._error(f"{quoted(key)} is given twice")
            self._options[key] = value if equals else None

    def size(self, width: int, height: int) -> tuple[int, int]:
        """Take the option WIDTHxHEIGHT, or return the given default."""
        self._known.append("WIDTHxHEIGHT")
        for key, value in self._options.items():
            if value is None and (match := _SIZE.fullmatch(key)):
                del self._options[key]
                return int(match[1]), int(match[2])
        return width, height

    def text(self, key: str, default: str) -> str:
        """Take the option `key=value`."""
        self._known.append(f"{key}={default}")
        value = self._options.pop(key, default)
        if not value:
            raise self._error(f"{key} needs a value, as in {key}={default}")
        return value

    def integer(self, key: str, default: int) -> int:
        """Take the option `key=number`."""
        value = self.text(key, str(default))
        if not _NUMBER.fullmatch(value):
            raise self._error(f"{key} must be a whole number, not {quoted(value)}")
        return int(value)

    def integers(self, key: str, default: tuple[int, ...]) -> tuple[int, ...]:
        """Take the option `key=number/number/...`."""
        value = self.text(key, "/".join(map(str, default)))
        if not all(map(_NUMBER.fullmatch, value.split("/"))):
            raise self._error(f'{key} must be whole numbers joined by "/", not {quoted(value)}')
        return tuple(map(int, value.split("/")))

    def flag(self, key: str) -> bool:
        """Take an option that is either there or not, such as `cylinder`."""
        self._known.append(key)
        if key not in self._options:
            return False
        if self._options.pop(key) is not None:
            raise self._error(f"{key} takes no value")
        return True

    def reject_leftovers(self) -> None:
        """Refuse the options that the game did not take."""
        if self._options:
            option = quoted(next(iter(self._options)))
            known = ", ".join(self._known) or "no options"
            raise self._error(f"unexpected option {option}; {self.name} takes {known}")

    def _error(self, cause: str) -> InvalidGameError:
        return InvalidGameError(f"game {quoted(self._text)}: {cause}")


def bounded(name: str, value: object, lowest: int, highest: int) -> int:
    """Check a game's parameter and return it as a plain int."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise InvalidGameError(f"{name} must be a whole number, not {value!r}")
    number = operator.index(value)
    if not lowest <= number <= highest:
        raise InvalidGameError(f"{name} must be from {lowest} to {highest}, not {number}")
    return number
