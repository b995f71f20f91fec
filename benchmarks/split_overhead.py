"""Count the nodes of a solve in pieces against those of a single search.

python benchmarks/split_overhead.py GAME... [--pieces 50] [--threads 1 2 4] [--processes 2 4]
"""

import argparse

from distributed import LocalCluster

import zerosum as zs

TABLE_MB = 256


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--pieces", type=int, default=50, help="single search over piece size")
    parser.add_argument("--threads", type=int, nargs="*", default=[1, 2, 4])
    parser.add_argument("--processes", type=int, nargs="*", default=[2, 4])
    arguments = parser.parse_args()
    for spec in arguments.games:
        start = zs.game(spec).position()
        single = zs.solve(start, book=False, table_mb=TABLE_MB)
        print(f"{spec}: {single.nodes:,} nodes in a single search", flush=True)
        for count in arguments.threads:
            compare(f"{count} threads", start, single, arguments.pieces, workers=count)
        for count in arguments.processes:
            with LocalCluster(
                n_workers=count,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            ) as cluster:
                compare(f"{count} processes", start, single, arguments.pieces, cluster=cluster)


def compare(label, start, single, pieces, **options) -> None:
    piece_nodes = max(single.nodes // pieces, 1)
    split = zs.solve_in_pieces(start, table_mb=TABLE_MB, piece_nodes=piece_nodes, **options)
    assert split.value == single.value
    print(f"  {label}: {split.nodes / single.nodes:.2f}x", flush=True)


if __name__ == "__main__":
    main()
