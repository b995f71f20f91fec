"""Exact answers for a game with cycles, by sweeping all its states until nothing changes."""

from reference.rules import Rules, State
from reference.solver import DRAW, Answer
from reference.tree import reachable


def solve_all(rules: Rules) -> dict[State, Answer]:
    """The answer for the side to move in every reachable state. Turns must alternate."""
    children = {
        state: [rules.play(state, move) for move in rules.moves(state)]
        for state in reachable(rules)
    }
    answers = {}
    for state in children:
        if (winner := rules.winner(state)) is not None:
            won = winner == rules.turn(state)
            answers[state] = Answer("win", 0, 1) if won else Answer("loss", 0, -1)
    for plies in range(1, len(children)):
        found = {}
        for state in children.keys() - answers.keys():
            outcomes = {answers.get(child, DRAW).outcome for child in children[state]}
            if "loss" in outcomes:
                found[state] = Answer("win", plies, 1)
            elif outcomes == {"win"}:
                found[state] = Answer("loss", plies, -1)
        if not found:
            break
        answers |= found
    return dict.fromkeys(children, DRAW) | answers
