"""Record the node-count signature, after changing the behaviour of a search on purpose.

python benchmarks/refresh_signature.py [GAME ...]
"""

import argparse

from zerosum.bench import signature
from zerosum.bench.suites import shipped_suites


def refresh(games):
    families = {suite.family for suite in shipped_suites(games)}
    before = signature.recorded_parts()
    parts = signature.computed_parts(shipped_suites(sorted(families)))
    signature.record(parts)
    for family, suites in parts.items():
        for name, nodes in suites.items():
            print(f"{name}: {before.get(family, {}).get(name, 0):,} -> {nodes:,}")
    print(f"signature: {signature.total(signature.recorded_parts())}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help="all of them if none is named")
    refresh(parser.parse_args().games)
