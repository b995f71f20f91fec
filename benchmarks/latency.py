"""How promptly the engine answers and stops, and the memory that it takes beside its table."""

import random
import resource
import statistics
import threading
import time
import timeit

import zerosum as zs

TIMED_SEARCHES = 200
STOPS = 20


def depth_one_us() -> float:
    position = zs.game("connect4").position("4453")
    return min(timeit.repeat(lambda: zs.search(position, 1), number=1000, repeat=5)) * 1000


def overshoots_ms() -> list[float]:
    rng, result = random.Random(0), []
    for _ in range(TIMED_SEARCHES):
        position = zs.game("connect4").position()
        for _ in range(rng.randrange(6)):
            position = position.play(rng.choice(position.legal_moves()))
        start = time.perf_counter()
        zs.search(position, time_ms=100, book=False)
        result.append((time.perf_counter() - start) * 1000 - 100)
    return result


def stop_ms() -> float:
    engine, asked = zs.Engine(table_mb=1), []

    def stop() -> None:
        asked.append(time.perf_counter())
        engine.stop()

    threading.Timer(0.05, stop).start()
    engine.search(zs.game("connect4:9x7").position(), 200)
    return (time.perf_counter() - asked[0]) * 1000


if __name__ == "__main__":
    print(f"depth-1 search: {depth_one_us():.0f} us")
    late = statistics.quantiles(overshoots_ms(), n=100, method="inclusive")[98]
    print(f"time_ms=100, 99th percentile: {late:+.1f} ms")
    print(f"stop(), slowest: {max(stop_ms() for _ in range(STOPS)):.1f} ms")
    peak_mib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts KiB.
    print(f"peak memory beyond the 64 MiB table: {peak_mib - 64:.0f} MiB")
