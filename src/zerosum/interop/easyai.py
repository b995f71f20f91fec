"""easyAI's `Negamax` and `solve_with_iterative_deepening`, with the same moves and scores.

Every other name of easyAI can be imported from here too, so one import line is all that changes.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

import easyAI

from zerosum.interop import easyai_stock
from zerosum.interop.easyai_search import Search

__all__ = ["Negamax", "solve_with_iterative_deepening"]


class Negamax:
    """Called with an easyAI game, returns the move and keeps the score in `alpha`.

    depth      The plies to look ahead.
    scoring    A function of the game, for the player to move; by default `game.scoring()`.
    win_score  A score that is good enough to stop at.
    tt         An easyAI transposition table, to be read and filled as easyAI does.
    native     Whether easyAI's own ConnectFour and TicTacToe may go to the compiled engine.
    """

    alpha: Any

    def __init__(
        self,
        depth: int,
        scoring: Callable[[Any], Any] | None = None,
        win_score: float = math.inf,
        tt: Any = None,
        *,
        native: bool = True,
    ) -> None:
        self.depth, self.scoring, self.win_score, self.tt = depth, scoring, win_score, tt
        self.native = native

    def __call__(self, game: Any) -> Any:
        found = None
        if self.tt is None and self.depth >= 1:
            if self.native and not self.scoring:
                found = easyai_stock.search(game, self.depth, self.win_score)
            if found is None and not game.is_over():
                found = Search(game, self.scoring, self.win_score).best(self.depth)
        if found is None:
            # What a table holds afterwards, and so the next answer, is easyAI's own affair.
            original = easyAI.Negamax(self.depth, self.scoring, self.win_score, self.tt)
            move = original(game)
            found = original.alpha, move
        self.alpha, game.ai_move = found
        return game.ai_move

    def __deepcopy__(self, memo: object) -> Negamax:
        """A game is copied at every node, with its players. Their tables must stay out of that."""
        return self


def solve_with_iterative_deepening(
    game: Any,
    ai_depths: Iterable[int],
    win_score: float,
    scoring: Callable[[Any], Any] | None = None,
    tt: Any = None,
    verbose: bool = True,
    *,
    native: bool = True,
    **game_params: Any,
) -> tuple[int, int, Any]:
    """Try each depth until the score reaches `win_score`, for one side or the other.

    Returns the result for the player to move (1, -1, or 0 if undecided), the depth and the move.
    """
    if game.players is None:
        game.players = [easyAI.AI_Player(None) for _ in range(2)]
    answer = None
    for depth in ai_depths:
        search = Negamax(depth, scoring, tt=tt, native=native)
        move, score = search(game), search.alpha
        if verbose:
            print(f"d:{depth}, a:{int(score) if math.isfinite(score) else score}, m:{move}")
        answer = 1 if score >= win_score else -1 if score <= -win_score else 0, depth, move
        if answer[0]:
            break
    if answer is None:
        raise ValueError("ai_depths holds no depth")
    return answer


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(easyAI, name)
