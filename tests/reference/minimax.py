"""Depth-limited minimax as the textbooks give it: a MAX branch, a MIN branch, no pruning."""

from collections.abc import Callable

from reference.rules import Rules, State

Leaf = Callable[[tuple[int, ...]], int]
"""The static score, for the side to move, of the state that these moves lead to from the root."""


def move_scores(rules: Rules, root: State, depth: int, leaf: Leaf, win: int) -> dict[int, int]:
    """Each move's score for the player who makes it, `depth` plies deep counting that move.

    A win n plies from the root scores `win - n`, a loss the negative, and a draw 0.
    """
    maximiser = rules.turn(root)

    def score(state, line):
        winner = rules.winner(state)
        if winner is not None:
            return win - len(line) if winner == maximiser else len(line) - win
        moves = rules.moves(state)
        if not moves:
            return 0
        if rules.turn(state) == maximiser:
            if len(line) == depth:
                return leaf(line)
            return max(score(rules.play(state, move), (*line, move)) for move in moves)
        if len(line) == depth:
            return -leaf(line)
        return min(score(rules.play(state, move), (*line, move)) for move in moves)

    return {move: score(rules.play(root, move), (move,)) for move in rules.moves(root)}
