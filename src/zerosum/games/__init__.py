"""Games and positions: specs, notation, validation, arrays and drawing."""

from zerosum.games.base import Game
from zerosum.games.connect_four import ConnectFour
from zerosum.games.mnk import MNK
from zerosum.games.position import Position
from zerosum.games.position_file import PositionLine, read_positions
from zerosum.games.registry import game, game_classes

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
