"""An exhaustive, memoised solver for games without cycles."""

from typing import NamedTuple

from reference.rules import Rules, State

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


class Answer(NamedTuple):
    """The result of perfect play, for one of the players."""

    outcome: str
    plies_to_end: int | None
    value: int


DRAW = Answer("draw", None, 0)


def preference(answer: Answer) -> tuple[int, int]:
    """Sorts answers from worst to best: fast losses, slow losses, draws, slow wins, fast wins."""
    if answer.outcome == "win":
        return 1, -answer.plies_to_end
    if answer.outcome == "loss":
        return -1, answer.plies_to_end
    return 0, 0


class Solver:
    def __init__(self, rules: Rules):
        self.rules = rules
        self._answers: dict[State, Answer] = {}
        self._move_answers: dict[State, dict[int, Answer]] = {}

    def solve(self, state: State) -> Answer:
        """The answer for the side to move."""
        if state not in self._answers:
            answers = self.solve_moves(state).values()
            self._answers[state] = max(answers, key=preference) if answers else self._final(state)
        return self._answers[state]

    def solve_moves(self, state: State) -> dict[int, Answer]:
        """The answer after each move, for the player who makes it and counting the move itself."""
        if state not in self._move_answers:
            moves = self.rules.moves(state)
            self._move_answers[state] = {move: self._after(state, move) for move in moves}
        return self._move_answers[state]

    def best_moves(self, state: State) -> set[int]:
        best = self.solve(state)
        return {move for move, answer in self.solve_moves(state).items() if answer == best}

    def _after(self, state, move):
        child = self.rules.play(state, move)
        outcome, plies, value = self.solve(child)
        if outcome == "draw":
            return DRAW
        if self.rules.turn(child) == self.rules.turn(state):
            return Answer(outcome, plies + 1, value)
        return Answer(OPPOSITE[outcome], plies + 1, -value)

    def _final(self, state):
        winner = self.rules.winner(state)
        if winner is None:
            return DRAW
        if winner == self.rules.turn(state):
            return Answer("win", 0, self.rules.win_value(state))
        return Answer("loss", 0, -self.rules.win_value(state))
