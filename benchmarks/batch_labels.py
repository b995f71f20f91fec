"""Labels a second from `solve_many`, without a book.

python benchmarks/batch_labels.py FILE   # lines of `moves value`, against BitBully
python benchmarks/batch_labels.py        # a million late positions, as one array
"""

import sys
import time
from pathlib import Path

import numpy as np

import zerosum as zs


def against_bitbully(path, rounds=3):
    import bitbully

    lines = [line.split() for line in Path(path).read_text().splitlines() if line[0] != "#"]
    texts, values = [moves for moves, _ in lines], [int(value) for _, value in lines]
    boards = [bitbully.Board([int(move) - 1 for move in text]) for text in texts]
    peer = bitbully.BitBully(opening_book=None)
    one, two = (zs.Engine(threads=threads, book=False) for threads in (1, 2))
    solvers = {
        "BitBully": (peer.reset_transposition_table, lambda: [peer.mtdf(b) for b in boards]),
        "zerosum, one thread": (one.clear, lambda: one.solve_many(texts).tolist()),
        "zerosum, two threads": (two.clear, lambda: two.solve_many(texts).tolist()),
    }
    speeds = dict.fromkeys(solvers, 0.0)
    for _ in range(rounds):
        for name, (clear, solve) in solvers.items():
            clear()
            started = time.perf_counter()
            assert solve() == values, name
            speeds[name] = max(speeds[name], len(texts) / (time.perf_counter() - started))
    for name, speed in speeds.items():
        print(f"{name}: {speed:,.0f} labels/s, {speed / speeds['BitBully']:.1f}x")


def late_boards(count, stones, seed=0):
    """Random games, all at once. Those that end too soon are dropped."""
    rng, everyone = np.random.default_rng(seed), np.arange(count)
    boards, heights = np.zeros((count, 6, 7), np.int8), np.zeros((count, 7), np.int8)
    for ply in range(stones):
        columns = np.where(heights < 6, rng.random((count, 7), np.float32), -1).argmax(axis=1)
        boards[everyone, 5 - heights[everyone, columns], columns] = 1 + ply % 2
        heights[everyone, columns] += 1
    has_line = np.zeros(count, bool)
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        padded = np.pad(boards, ((0, 0), (0, 3), (3, 3)))
        runs = [
            padded[:, i * down : i * down + 6, 3 + i * right : 10 + i * right] for i in range(4)
        ]
        has_line |= (runs[0] & runs[1] & runs[2] & runs[3]).any(axis=(1, 2))
    return boards[~has_line]


def a_million(stones=28):
    parts = []
    while sum(map(len, parts)) < 1_000_000:
        parts.append(late_boards(200_000, stones, seed=len(parts)))
    boards = np.concatenate(parts)[:1_000_000]
    for threads in (1, 2):
        engine, started = zs.Engine(threads=threads, book=False), time.perf_counter()
        engine.solve_many(boards)
        print(f"{threads} thread(s): {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    against_bitbully(sys.argv[1]) if sys.argv[1:] else a_million()
