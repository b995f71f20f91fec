"""Make one of the suites that `zerosum bench` runs, and record its part of the signature.

python benchmarks/make_suite.py connect4-midgame connect4 --plies 8 14 --depth 16
"""

import argparse

from refresh_signature import refresh

import zerosum as zs
from zerosum.bench.generate import generate
from zerosum.bench.measure import measure
from zerosum.bench.suites import Suite, write_suite


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    span = {"type": int, "nargs": 2, "metavar": ("LEAST", "MOST")}
    parser.add_argument("name")
    parser.add_argument("game", type=zs.game)
    parser.add_argument("--plies", **span, required=True, help="how far into a game")
    parser.add_argument("--depth", type=int, help="search this deep; without it, solve")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--nodes", **span, default=[0, 10_000_000], help="for one position")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()

    recipe = {name: getattr(given, name) for name in ("count", "plies", "nodes", "seed")}
    cases = generate(given.game, depth=given.depth, **recipe)
    suite = Suite(given.name, given.game, cases, given.depth)
    path = write_suite(suite, recipe)
    run = measure(suite, zs.Engine(book=False))
    print(f"{path}: {run.nodes:,} nodes in {run.time_ms:,.0f} ms (aim for 300 to 1,000 ms)")
    refresh([suite.family])


if __name__ == "__main__":
    main()
