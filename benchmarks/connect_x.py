"""Plays the ConnectX agent against Kaggle's own negamax agent, and times the moves of both.

python benchmarks/connect_x.py [GAMES]   # needs kaggle-environments
"""

import random
import statistics
import sys

from kaggle_environments import make

from zerosum.interop.kaggle import Agent, agent

NEGAMAX_PLIES = 5  # Its depth of 4 counts down to 0, and looks for a win there.


def play(ours, games, **configuration):
    """Return our rewards, and the seconds that each of our moves and each of theirs took."""
    rewards, seconds = [], ([], [])
    for game in range(games):
        seat = game % 2
        env = make("connectx", configuration)
        rewards.append(env.run([ours, "negamax"][:: 1 - 2 * seat])[-1][seat].reward)
        for step in env.logs:
            for side, log in enumerate(step):
                if "duration" in log:
                    seconds[side != seat].append(log["duration"])
    return rewards, *seconds


def main(games=4):
    random.seed(0)
    for name, ours, timeout_s in [
        (f"Agent(depth={NEGAMAX_PLIES})", Agent(depth=NEGAMAX_PLIES), 2),
        ("agent, actTimeout=0.2", agent, 0.2),
    ]:
        rewards, own, theirs = play(ours, int(games), actTimeout=timeout_s)
        print(
            f"{name}: +{rewards.count(1)} ={rewards.count(0)} -{rewards.count(-1)}; "
            f"a move takes {1000 * statistics.fmean(own):.2f} ms, at most {1000 * max(own):.0f}; "
            f"negamax's takes {1000 * statistics.fmean(theirs):.0f} ms"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
