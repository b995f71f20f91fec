"""benchmarks/peers.py, against stand-ins for an external solver."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import HANG_SECONDS

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "peers.py"
# It never flushes, as many solvers do not.
STAND_IN = """
import sys, time
for line in sys.stdin:
    moves = line.strip()
    {action}
    print(moves, 18)
"""


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)

    def compare(action, *more, positions="445533 18\n"):
        (tmp_path / "set.txt").write_text(positions)
        solver = shlex.join([sys.executable, "-c", STAND_IN.format(action=action)])
        words = ["--solver", solver, "--positions", tmp_path / "set.txt", "--json", *more]
        command = [sys.executable, SCRIPT, "--table-mb=1", *words]
        return subprocess.run(command, capture_output=True, text=True, timeout=HANG_SECONDS)

    return compare


def test_a_peer_is_timed_and_a_missing_one_is_named_and_skipped(compare):
    process = compare("time.sleep(0.5 * (moves == '445533'))", "--solver=./absent")
    row = json.loads(process.stdout)
    assert (process.returncode, row["agree"], row["positions"]) == (0, True, 1)
    assert row["ratio"] == row["peer_s"] / row["zerosum_s"]
    assert "skipped: ./absent cannot be started" in process.stderr


def test_a_disagreement_fails_the_comparison(compare):
    process = compare("pass", positions="6214725434\n")
    assert (process.returncode, json.loads(process.stdout)["agree"]) == (1, False)
    assert "'6214725434': zerosum -15" in process.stderr


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("sys.exit('out of memory')", "out of memory"),
        ("print('hello')", "with 'hello'"),
        ("time.sleep(600)", "gave no answer"),
    ],
)
def test_a_peer_that_fails_is_reported(compare, action, message):
    process = compare(action, "--timeout-s=1" if "sleep" in action else "--timeout-s=30")
    assert (process.returncode, process.stdout) == (1, "")
    assert message in process.stderr
