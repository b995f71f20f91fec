"""Mixed games, threads, tiny tables and random stops, for as long as is asked.

Several threads call a few shared engines while another stops, clears and replaces them. Every claim
is checked against the reference. Exits with 1 at a false one, or if memory grows. Needs Linux.
"""

import argparse
import ctypes
import gc
import mmap
import random
import statistics
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from reference import othello
from reference.nim import Heaps
from reference.retrograde import solve_all
from reference.sampling import long_game, quiet_line
from reference.solver import Solver
from reference.tictactwo import TicTacTwo
from support import HANG_SECONDS, LATE_BOARDS, play_line, sample

import zerosum as zs

CALLERS = 3
CASES = 40
NEW_CASE_SHARE = 0.2  # of the time; the reference is slow
ALLOWED_GROWTH_MIB = 8
M_MMAP_THRESHOLD = -3  # from malloc.h
# Too large for the reference, and so long enough for stops and threads to matter.
PUBLISHED = {"connect4:6x4": -1, "connect4:5x5": 0, "connect4:7x4": 0, "connect4:8x4": -1}
CYCLIC = TicTacTwo(3, 3, pieces=3, unlock=3)


class Case(NamedTuple):
    position: zs.Position
    value: int
    move_values: dict[int, int] | None = None


class OwnHeap:
    """Subtraction as a user's game, which takes the search through Python."""

    start = staticmethod(lambda: (0, 0))
    turn = staticmethod(lambda state: state[1])
    moves = staticmethod(lambda state: range(min(state[0], 3)))
    play = staticmethod(lambda state, move: (state[0] - move - 1, 1 - state[1]))
    result = staticmethod(lambda state: None if state[0] else -1)


def brute_force(position, rules, state):
    answers = Solver(rules).solve_moves(state)
    values = {move: answer.value for move, answer in answers.items()}
    return Case(position, max(values.values()), values)


def in_a_row_case(rng):
    rules, empty = rng.choice(list(LATE_BOARDS.items()))
    case = sample(rules, quiet_line(rules, rules.width * rules.height - empty, rng))
    return brute_force(case.position, rules, case.state)


def othello_case(rng):
    rules = othello.Othello(rng.choice([4, 6, 8]))
    case = sample(rules, long_game(rules, rng)[:-7])
    while case.state[0].count(0) > 8:  # A game that ended early leaves too much for the reference.
        case = sample(rules, long_game(rules, rng)[:-7])
    children = {move: rules.play(case.state, move) for move in rules.moves(case.state)}
    values = {move: -othello.value(rules, child) for move, child in children.items()}
    othello.value.cache_clear()
    return Case(case.position, max(values.values()), values)


def heaps_case(rng):
    rules = Heaps(tuple(rng.randint(1, 5) for _ in range(3)), misere=rng.random() < 0.5)
    return brute_force(zs.game(rules.spec).from_array(rules.heaps), rules, rules.start())


def own_case(rng):
    rules = Heaps((rng.randint(1, 20),), take=(1, 2, 3))
    return brute_force(zs.CustomGame(OwnHeap).from_state((*rules.heaps, 0)), rules, rules.start())


def published_case(rng):
    spec, value = rng.choice(list(PUBLISHED.items()))
    return Case(zs.game(spec).position(), value)


def cyclic_cases(rng):
    answers, game = solve_all(CYCLIC), zs.game(CYCLIC.spec)
    for state in rng.sample(sorted(state for state in answers if CYCLIC.moves(state)), 500):
        position = game.from_array(state.cells, state.turn, (state.top, state.left))
        values = {move: -answers[CYCLIC.play(state, move)].value for move in CYCLIC.moves(state)}
        yield Case(position, answers[state].value, values)


def new_engine(rng):
    return zs.Engine(
        table_mb=rng.choice([0.0001, 0.001, 0.02, 1]),
        threads=rng.choice([1, 2, 3, 8]),
        seed=rng.choice([None, rng.randrange(99)]),
        algorithm=rng.choice(["pvs", "alphabeta"]),
        selective=rng.random() < 0.7,
        game_bounds=rng.random() < 0.8,
        book=False,
    )


def outcome_of(value):
    return "win" if value > 0 else "loss" if value < 0 else "draw"


def solve(engine, case, rng, limits):
    weak = rng.random() < 0.3
    found = engine.solve(case.position, weak=weak, pv=rng.random() < 0.3, **limits)
    assert found.outcome == outcome_of(case.value)
    assert weak or found.value == case.value
    if case.move_values:
        assert outcome_of(case.move_values[found.move]) == found.outcome
        assert weak or case.move_values[found.move] == case.value


def solve_moves(engine, case, rng, limits):
    values = {m: found.value for m, found in engine.solve_moves(case.position, **limits).items()}
    assert max(values.values()) == case.value
    assert case.move_values in (None, values)


def search(engine, case, rng, limits):
    found = engine.search(case.position, rng.choice([None, 3, 8, 30]), **limits)
    assert found.outcome in (None, outcome_of(case.value))
    play_line(case.position, found.pv)  # raises unless it is legal
    if case.move_values and found.outcome == "win":
        assert case.move_values[found.move] > 0


def analyse(engine, case, rng, limits):
    for move, found in engine.analyse(case.position, rng.choice([None, 2, 9]), **limits).items():
        assert not case.move_values or found.outcome in (None, outcome_of(case.move_values[move]))


def solve_many(engine, case, rng, limits):
    values = engine.solve_many([case.position] * 4, progress=lambda _: engine.stop())
    assert values.tolist() == [case.value] * 4


def resident_mib():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20


class Soak:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        cyclic = list(cyclic_cases(rng))
        self.makers = [in_a_row_case, in_a_row_case, othello_case, heaps_case, own_case]
        self.makers += [published_case, lambda rng: rng.choice(cyclic)]
        self.cases = [make(rng) for make in self.makers]
        self.engines = [new_engine(rng) for _ in range(CALLERS)]
        self.is_over = threading.Event()
        self.memory = []

    def run(self, seconds):
        """Return how many calls were answered, and how many were stopped."""
        with ThreadPoolExecutor(CALLERS) as pool:
            callers = [pool.submit(self.call, self.rng.random()) for _ in range(CALLERS)]
            try:
                self.meddle(seconds, callers)
            finally:
                self.is_over.set()
            return sum((caller.result(HANG_SECONDS) for caller in callers), Counter())

    def call(self, seed):
        rng, counts = random.Random(seed), Counter()
        while not self.is_over.is_set():
            engine, case = rng.choice(self.engines), rng.choice(self.cases)
            verb = rng.choice([solve, solve, solve_moves, search, analyse, solve_many])
            limits = {"time_ms": rng.choice([0, 0.2, 2, 20, 100])}
            if rng.random() < 0.3:
                limits["progress"] = lambda _, e=engine: rng.random() < 0.2 and e.stop()
            try:
                verb(engine, case, rng, limits)
                counts["answered"] += 1
            except zs.SearchStopped as stop:
                if stop.lower is not None and not stop.lower <= case.value <= stop.upper:
                    raise AssertionError(f"the bounds of {case} on {engine}") from stop
                counts["stopped"] += 1
            except Exception as error:
                raise AssertionError(f"{verb.__name__} of {case} on {engine}") from error
        return counts

    def meddle(self, seconds, callers):
        rng, start, spent_on_cases = self.rng, time.monotonic(), 0
        while (now := time.monotonic() - start) < seconds and not any(c.done() for c in callers):
            time.sleep(rng.random() * 0.02)
            rng.choice(self.engines).stop()
            if rng.random() < 0.1:
                rng.choice(self.engines).clear()
                self.engines[rng.randrange(CALLERS)] = new_engine(rng)
            if spent_on_cases < NEW_CASE_SHARE * now:
                self.cases = [*self.cases[1 - CASES :], rng.choice(self.makers)(rng)]
                spent_on_cases += time.monotonic() - start - now
            if now >= len(self.memory) * seconds / 100:
                self.memory.append(resident_mib())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    # Otherwise glibc keeps freed tables in each thread's arena, which looks like a slow leak.
    ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 16 * 1024)
    soak = Soak(arguments.seed)
    counts = soak.run(arguments.seconds)
    # Caches fill and modules load during the first quarter.
    quarter = len(soak.memory) // 4
    early = statistics.median(soak.memory[quarter : 2 * quarter + 1])
    late = statistics.median(soak.memory[3 * quarter :])
    print(f"{counts['answered']} answers were right, and {counts['stopped']} calls were stopped")
    print(f"memory: {early:.1f} MiB in the second quarter, {late:.1f} MiB in the last")
    return late - early > ALLOWED_GROWTH_MIB


if __name__ == "__main__":
    raise SystemExit(main())
