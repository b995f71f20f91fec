"""Times the drop-ins against easyAI and OpenSpiel, and checks that the answers are the same.

python benchmarks/drop_ins.py [easyai] [openspiel]
"""

import copy
import importlib
import random
import sys
import time

EASYAI = [
    ("ConnectFour", 8),
    ("TicTacToe", 8),
    ("Awele", 6),
    ("AweleTactical", 4),
    ("Chopsticks", 5),
    ("Cram", 3),
    ("GameOfBones", 12),
    ("Hexapawn", 8),
    ("Knights", 6),
    ("Nim", 6),
    ("Reversi", 3),
    ("ThreeMusketeers", 4),
]
SCORING = {
    "Awele": lambda game: game.player.score - game.opponent.score,
    "Hexapawn": lambda game: -100 if game.lose() else 0,
}
# The game, the random plies played first, and the depth if a value function is used.
OPENSPIEL = [
    ("tic_tac_toe", 0, None),
    ("connect_four", 20, None),
    ("othello", 48, None),
    ("nim", 1, None),
    ("dots_and_boxes", 1, None),
    ("hex(board_size=4)", 6, None),
    ("mancala", 0, 8),
]


def compare(label, *functions, seconds=0.6):
    """Call the functions in turn, the peer's first, and print the least CPU time of each."""
    times = [[] for _ in functions]
    functions[1]()  # The first call loads the game and makes the table.
    while sum(map(sum, times)) < seconds:
        answers = []
        for function, own in zip(functions, times, strict=True):
            batch = len(own)
            while len(own) == batch or sum(own[batch:]) < 0.002:  # A quick one is warmed up.
                started = time.process_time()
                answer = function()
                own.append(time.process_time() - started)
            answers.append(answer)
        assert all(answer == answers[0] for answer in answers), (label, answers)
    reference, *ours = map(min, times)
    cells = (f"{each * 1e3:11.3f} ms {reference / each:9.2f}x" for each in ours)
    print(f"{label:36}{reference * 1e3:11.3f} ms", *cells, flush=True)


def compare_easyai():
    import easyAI

    from zerosum.interop import easyai

    def runner(name, module, depth, **options):
        search = module.Negamax(depth, SCORING.get(name), **options)
        kind = getattr(importlib.import_module(f"easyAI.games.{name}"), name)
        game = kind([easyAI.AI_Player(search), easyAI.AI_Player(copy.copy(search))])

        def run():
            search(game)
            return search.alpha if name == "ThreeMusketeers" else (search.alpha, game.ai_move)

        return run  # ThreeMusketeers lists its moves in a new order after each search.

    for name, deepest in EASYAI:
        for depth in (1, deepest):
            runners = [runner(name, easyAI, depth), runner(name, easyai, depth)]
            if name in ("ConnectFour", "TicTacToe"):
                runners.append(runner(name, easyai, depth, native=False))
            compare(f"{name}, depth {depth}", *runners)


def compare_openspiel():
    import pyspiel
    from open_spiel.python.algorithms import minimax

    from zerosum.interop import openspiel

    def seeds_ahead(state):
        cells = state.observation_tensor(0)
        return cells[7] - cells[0]

    def runner(module, state, depth):
        limit = (seeds_ahead, depth) if depth else (None, 30)
        return lambda: module.alpha_beta_search(state.get_game(), state, *limit)

    for name, plies, depth in OPENSPIEL:
        rng, state = random.Random(1), pyspiel.load_game(name).new_initial_state()
        for _ in range(plies):
            children = (state.child(action) for action in state.legal_actions())
            state = rng.choice([child for child in children if not child.is_terminal()])
        label = f"{name}, " + (f"depth {depth}" if depth else f"after {plies} plies")
        compare(label, runner(minimax, state, depth), runner(openspiel, state, depth))


if __name__ == "__main__":
    for framework in sys.argv[1:] or ["easyai", "openspiel"]:
        {"easyai": compare_easyai, "openspiel": compare_openspiel}[framework]()
