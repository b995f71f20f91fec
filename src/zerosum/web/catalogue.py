"""What the page's menus offer. Any other spec can be typed in."""

from typing import Any

from zerosum import games


def _entry(title: str, rules: str, *variants: tuple[str, ...]) -> dict[str, Any]:
    """Each variant is a label, a spec and perhaps a start."""
    return {
        "title": title,
        "rules": rules,
        "variants": [
            {"label": label, "game": games.game(spec).spec, "start": "".join(start)}
            for label, spec, *start in variants
        ],
    }


def _sizes(name: str, *sizes: str) -> list[tuple[str, str]]:
    return [(size.replace("x", " \u00d7 "), f"{name}:{size}") for size in sizes]


def catalogue() -> list[dict[str, Any]]:
    return [
        _entry(
            "Connect Four",
            "Drop a disc into a column. The first to make a line wins.",
            *_sizes("connect4", "7x6", "5x4", "6x5", "8x7", "9x7", "10x8"),
            ("Cylinder", "connect4:7x6,cylinder"),
            ("Connect three", "connect4:5x4,connect=3"),
            ("Connect five", "connect4:9x6,connect=5"),
        ),
        _entry(
            "Othello",
            "Outflank discs to turn them over, and pass if you cannot. Most discs wins.",
            *_sizes("othello", "8x8", "6x6", "4x4"),
        ),
        _entry(
            "Gomoku",
            "Place a stone on any free point. Five in a row wins.",
            *_sizes("gomoku", "15x15", "9x9", "11x11", "20x20"),
            ("Exactly five", "gomoku:exact"),
        ),
        _entry(
            "Morris",
            "Place nine men, then slide them; with three left, fly. "
            "Three in a row removes an opposing man. A player with two men, or no move, loses.",
            ("Nine men", "morris"),
        ),
        _entry(
            "Tic-Tac-Toe",
            "Mark any empty cell. The first to make a line wins.",
            ("Classic", "tictactoe"),
            ("Four on 4x4", "mnk:4x4,k=4"),
            ("Four on 6x5", "mnk:6x5,k=4"),
            ("Five on 8x8", "mnk:8x8,k=5"),
        ),
        _entry(
            "Tic-Tac-Two",
            "Make a line inside the frame. Once both have placed two pieces, "
            "you may instead move one of yours, or shift the frame with an arrow.",
            ("Classic", "tictactwo"),
            ("Small", "tictactwo:4x4,grid=3,pieces=3"),
            ("Large", "tictactwo:6x6,grid=4,pieces=6"),
        ),
        _entry(
            "Nim",
            "Pick a stone to take it and all that follow it in its heap. "
            "The last stone wins, or under misère loses.",
            ("3, 4, 5", "nim"),
            ("1, 3, 5, 7", "nim", "1,3,5,7"),
            ("Misère", "nim:misere"),
            ("21, take 1 to 3", "subtraction"),
        ),
    ]
