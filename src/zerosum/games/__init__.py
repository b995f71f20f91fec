"""Games and positions: specs, notation, validation, arrays and drawing."""

from typing import TYPE_CHECKING

from zerosum.games.base import Game
from zerosum.games.connect_four import ConnectFour
from zerosum.games.position import Position
from zerosum.games.registry import game, game_classes
from zerosum.lazy import lazy_names

if TYPE_CHECKING:
    from zerosum.games.mnk import MNK
    from zerosum.games.position_file import PositionLine, read_positions

__all__ = [
    "MNK",
    "ConnectFour",
    "Game",
    "Position",
    "PositionLine",
    "game",
    "game_classes",
    "read_positions",
]

_LAZY = {"MNK": "mnk", "PositionLine": "position_file", "read_positions": "position_file"}

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(__name__, _LAZY)
