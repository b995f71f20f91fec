"""A fast game-tree search engine and exact solver for two-player zero-sum games."""

import importlib
from typing import Any

from zerosum._core import WIN, cpu_build, cpu_builds
from zerosum.engine import (
    Engine,
    Iteration,
    Outcome,
    Progress,
    SearchResult,
    SearchStopped,
    Solution,
    analyse,
    evaluate,
    perft,
    search,
    solve,
    solve_moves,
)
from zerosum.errors import (
    IllegalMoveError,
    InvalidFileError,
    InvalidGameError,
    InvalidPositionError,
    TooLargeError,
)
from zerosum.games import MNK, ConnectFour, Game, Position, game, read_positions

__all__ = [
    "MNK",
    "WIN",
    "ConnectFour",
    "Engine",
    "Game",
    "IllegalMoveError",
    "InvalidFileError",
    "InvalidGameError",
    "InvalidPositionError",
    "Iteration",
    "Outcome",
    "Position",
    "Progress",
    "SearchResult",
    "SearchStopped",
    "Solution",
    "TooLargeError",
    "analyse",
    "cpu_build",
    "cpu_builds",
    "evaluate",
    "game",
    "perft",
    "read_positions",
    "search",
    "solve",
    "solve_moves",
]

# Imported on first use, which keeps `import zerosum` quick.
_LAZY = {
    "Othello": "games.othello",
    "Gomoku": "games.gomoku",
    "Morris": "games.morris",
    "TicTacTwo": "games.tictactwo",
    "Nim": "games.nim",
    "Subtraction": "games.nim",
    "Database": "solving.database",
    "Book": "solving.book",
    "sweep": "solving.sweep",
    "solve_in_pieces": "solving.solve",
    "solve_moves_in_pieces": "solving.solve",
    "solve_many": "engine.batch",
    "search_many": "engine.batch",
    "score_agent": "engine.batch",
    "CustomGame": "games.custom",
    "check_game": "games.custom",
    "match": "play.match",
    "trace": "engine.tracing",
    "GameRecord": "play.record",
    "review": "play.review",
    "player": "play.players",
    "play_game": "play.loop",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_LAZY[name]}"), name)
