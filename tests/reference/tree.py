"""Walks over a game's whole tree."""

from collections import Counter

from reference.rules import Rules, State


def perft(rules: Rules, state: State, depth: int) -> int:
    """The number of move sequences of exactly `depth` plies."""
    ways_to_reach = Counter({state: 1})
    for _ in range(depth):
        parents, ways_to_reach = ways_to_reach, Counter()
        for parent, ways in parents.items():
            for move in rules.moves(parent):
                ways_to_reach[rules.play(parent, move)] += ways
    return ways_to_reach.total()


def reachable(rules: Rules) -> dict[State, tuple[int, ...]]:
    """Every state that play can reach, each with one line that leads to it, parents first."""
    lines = {rules.start(): ()}
    queue = [rules.start()]
    for state in queue:
        for move in rules.moves(state):
            child = rules.play(state, move)
            if child not in lines:
                lines[child] = (*lines[state], move)
                queue.append(child)
    return lines
