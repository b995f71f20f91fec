"""The search reuses a stored score only where it holds: at enough depth, and on any path."""

import random

import pytest
from reference.minimax import move_scores
from reference.retrograde import solve_all
from reference.rules import replay
from support import answer_of

import zerosum as zs


class Graph:
    """A random game, for the engine and the reference alike. A state is a place and the turn.

    Whoever has no move loses. With `width`, each move leads on to the next layer of that many
    places, so that a state always has the same depth left.
    """

    def __init__(self, seed, places, width=None):
        rng = random.Random(seed)
        self.scores = [rng.randrange(-99, 100) for _ in range(places)]
        self.exits = []
        for place in range(places):
            if width is None:
                targets, count = range(places), rng.choice([0, 1, 2, 2, 2, 3, 3])
            else:
                targets, count = range(places)[(place // width + 1) * width :][:width], 3
            self.exits.append(rng.sample(targets, min(count, len(targets))))

    def start(self):
        return 0, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return self.exits[state[0]]

    def play(self, state, move):
        return move, 1 - state[1]

    def result(self, state):
        return None if self.moves(state) else -1

    def winner(self, state):
        return None if self.moves(state) else 1 - state[1]

    def evaluate(self, state):
        return self.scores[state[0]]


@pytest.mark.parametrize("algorithm", ["alphabeta", "pvs"])
def test_a_score_from_a_shallower_iteration_is_not_reused(algorithm):
    """In a user's game without noisy moves, a selective search differs in its table alone."""
    for seed in range(10):
        graph = Graph(seed, places=60, width=6)
        scores = move_scores(
            graph, graph.start(), 6, lambda line, g=graph: g.evaluate(replay(g, line)), zs.WIN
        )
        found = zs.search(zs.CustomGame(graph).position(), 6, table_mb=1, algorithm=algorithm)
        assert found.score == max(scores.values()), seed


def test_a_draw_by_repetition_on_one_path_is_not_reused_on_another():
    """Few graphs show that mistake. These were found by making it."""
    for places, seed in (8, 157), (14, 606), (14, 760), (24, 113), (24, 116):
        graph = Graph(seed, places)
        game, engine = zs.CustomGame(graph), zs.Engine(table_mb=0.1, algorithm="alphabeta")
        for state, truth in solve_all(graph).items():
            found = engine.search(game.from_state(state), 12)
            assert found.outcome in (None, truth.outcome), (seed, state)
            assert found.plies_to_end == truth.plies_to_end or not found.exact, (seed, state)


def test_games_on_random_graphs_with_cycles_are_solved_exactly(engine):
    for seed in range(60):
        graph = Graph(seed, places=14)
        game = zs.CustomGame(graph)
        for state, truth in solve_all(graph).items():
            assert answer_of(engine.solve(game.from_state(state))) == truth, (seed, state)
