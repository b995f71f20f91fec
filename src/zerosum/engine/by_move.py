"""What `analyse` and `solve_moves` return."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from zerosum._core import DECISIVE, MARGIN_WIN, WIN
from zerosum.engine.captions import short_caption
from zerosum.engine.results import Outcome, SearchResult, Solution
from zerosum.games import Position

_Result = TypeVar("_Result", bound=SearchResult | Solution)
_SIGNS = {Outcome.WIN: 1, Outcome.DRAW: 0, Outcome.LOSS: -1}


class ByMove(dict[int, _Result]):
    """A dict from each move to its result, which a notebook draws on the board."""

    def __init__(self, position: Position, results: Mapping[int, _Result]) -> None:
        super().__init__(results)
        self.position = position

    def to_svg(self) -> str | None:
        """Draw the board with each move's score on it, or return None if it has no picture."""
        from zerosum.games.drawing import draw

        picture = draw(self.position)
        if picture is None:
            return None
        picture.label({move: self._label(result) for move, result in self.items()})
        return picture.to_svg()

    _repr_svg_ = to_svg

    def _label(self, result: SearchResult | Solution) -> tuple[int, str]:
        if isinstance(result, SearchResult):
            return result.score, short_caption(self.position, result.score, exact=result.exact)
        score = score_of(self.position, result)
        return score, short_caption(self.position, score, exact=True)


def score_of(position: Position, solution: Solution) -> int:
    """Put a solution on the scale of a search's scores."""
    if solution.plies_to_end is not None:
        size = WIN - solution.plies_to_end
    elif solution.value is not None and not position.game._rules.scores_count_plies:
        size = MARGIN_WIN + abs(solution.value)
    else:
        size = DECISIVE
    return _SIGNS[solution.outcome] * size
