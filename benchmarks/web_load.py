"""Loads `zerosum serve` with many clients, and reports its delays and peak memory (on Linux).

    python benchmarks/web_load.py [--clients N] [--seconds S]

Each client plays games against a level. Every second one also asks for an analysis at each turn.
"""

import argparse
import random
import re
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

GAMES = ("connect4", "othello", "gomoku", "morris", "tictactwo")
PAUSE_SECONDS = 0.5  # A very quick player.


def play(url: str, number: int, seconds: float) -> list[tuple[str, int, float]]:
    chance, end, calls = random.Random(number), time.monotonic() + seconds, []
    game = {"game": GAMES[number % len(GAMES)], "moves": []}

    def ask(route: str, **fields: object) -> httpx.Response:
        started = time.monotonic()
        response = client.post(route, json=game | fields)
        calls.append((route, response.status_code, time.monotonic() - started))
        return response

    with httpx.Client(base_url=f"{url}api", timeout=60, trust_env=False) as client:
        while time.monotonic() < end:
            view = ask("position").json()
            if view["is_over"]:
                game["moves"] = []
            elif view["turn"] == 1:
                if (reply := ask("move", level=chance.choice(["medium", "hard"]))).is_success:
                    game["moves"].append(reply.json()["move"])
            else:
                if number % 2:
                    ask("analyse", time_ms=1000)
                time.sleep(PAUSE_SECONDS)
                game["moves"].append(chance.choice(view["legal_moves"]))
    return calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=15)
    options = parser.parse_args()
    command = [sys.executable, "-m", "zerosum", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http\S+", server.stdout.readline())[0]
            with ThreadPoolExecutor(options.clients) as pool:
                clients = pool.map(lambda n: play(url, n, options.seconds), range(options.clients))
                calls = [call for client in clients for call in client]
            status = Path(f"/proc/{server.pid}/status").read_text()
        finally:
            server.terminate()
    delays, codes = defaultdict(list), defaultdict(Counter)
    for route, code, seconds in calls:
        delays[route].append(1000 * seconds)
        codes[route][code] += 1
    for route, times in delays.items():
        percentiles = statistics.quantiles(times, n=20, method="inclusive")
        print(f"{route:9} median {percentiles[9]:.0f} ms, 95% {percentiles[18]:.0f} ms", end=", ")
        print(f"statuses {dict(codes[route])}")
    print("peak memory", int(re.search(r"VmHWM:\s*(\d+)", status)[1]) // 1024, "MiB")


if __name__ == "__main__":
    main()
