"""Long jobs on a real Dask cluster of two worker processes, on the loopback interface."""

import os
import signal

import pytest
from support import guarded

import zerosum as zs

distributed = pytest.importorskip("distributed")


def test_job_survives_the_death_of_a_worker(tmp_path):
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            memory_limit="1GiB",
            local_directory=str(tmp_path),
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        start, address = zs.game("connect4:6x4").position(), cluster.scheduler_address
        with pytest.raises(zs.TooLargeError, match="memory limit"):
            zs.solve_in_pieces(start, cluster=address, table_mb=1000)

        nodes = zs.solve(start).nodes
        victims = list(client.run(os.getpid).values())[:1]

        def kill_a_worker(progress):
            if victims and progress.nodes > nodes // 10:
                os.kill(victims.pop(), signal.SIGKILL)

        options = {"table_mb": 16, "piece_nodes": nodes // 5}
        solution = guarded(
            zs.solve_in_pieces, start, cluster=address, progress=kill_a_worker, **options
        )
        assert victims == []
        assert (solution.value, solution.plies_to_end) == (-1, 24)

        # The workers' tables pass from game to game.
        results = guarded(zs.sweep, [4, 5], 4, connect=[3, 4], cluster=client, **options)
        local = zs.sweep([4, 5], 4, connect=[3, 4], **options)
        assert [each.value for each in results] == [each.value for each in local]
        assert client.status == "running"
