"""The history file, and telling change from noise."""

import json
import random
from pathlib import Path

import pytest

from zerosum import InvalidFileError
from zerosum.bench.compare import compare, differences, ratio_of
from zerosum.bench.history import SavedRun, SavedSuite, append_run, find_run, read_history

SAMPLE = Path(__file__).parents[1] / "fixtures" / "bench-history-1.jsonl"
LINE = SAMPLE.read_bytes().splitlines()[0]
STEADY = (100, 101, 99, 102, 98)


def run_of(costs=STEADY, scale=1.0, nodes=1000, yard=10, threads=1, workload="w", **fields):
    costs = tuple(cost * scale for cost in costs)
    suite = SavedSuite("s", workload, nodes, 1, None, costs, (yard,) * len(costs))
    fields = {"time": "t", "label": None, "commit": None, "cpu": "c", "build": "b"} | fields
    return SavedRun(**fields, settings={"threads": threads}, suites={"s": suite})


def test_a_history_of_format_1_opens():
    [run], damage = read_history(SAMPLE)
    assert (run.label, damage) == ("sample", [])
    assert len(run.suites["connect4-midgame"].costs_ms) == 4


@pytest.mark.parametrize(
    "bad",
    [
        LINE[:200],
        b"\xff\x00\xfe junk",
        b"[1, 2]",
        b"[" * 100_000,
        LINE.replace(b'"format": 1', b'"format": 2'),
        LINE.replace(b'"costs_ms": [', b'"costs_ms": [NaN, '),
        LINE.replace(b'"costs_ms": [', b'"costs_ms": [1, '),
        LINE.replace(b'"suites": [', b'"suites": [7, '),
        LINE.replace(b'"sample"', b"7"),
    ],
    ids=range(9),
)
def test_a_damaged_line_is_reported_and_costs_no_other(tmp_path, bad):
    path = tmp_path / "history"
    path.write_bytes(b"\n".join([LINE, bad, LINE]))
    runs, [message] = read_history(path)
    assert len(runs) == 2
    assert message.startswith("line 2 of")


def test_a_label_keeps_its_letters_and_loses_its_control_codes():
    run = SavedRun.from_json(json.loads(LINE) | {"label": "Zo\xeb\u200d\x1b[2J\ud800"})
    assert run.label == "Zo\xeb\u200d?[2J?"


def test_appending_after_a_torn_line_keeps_what_was_there(tmp_path):
    path = tmp_path / "new folder" / "history"
    append_run(path, json.loads(LINE))
    torn = path.read_bytes() + LINE[:50]
    path.write_bytes(torn)
    append_run(path, json.loads(LINE))
    runs, damage = read_history(path)
    assert (len(runs), len(damage)) == (2, 1)
    assert path.read_bytes().startswith(torn)


def test_some_other_file_is_not_taken_for_a_history(tmp_path):
    (tmp_path / "notes").write_text("4453 -2\n")
    with pytest.raises(InvalidFileError, match="not a history"):
        read_history(tmp_path / "notes")


def test_a_run_is_found_by_its_work_and_its_label_or_commit():
    runs = [
        run_of(commit="abc1234"),
        run_of(commit="abc1234-dirty", label="x"),
        run_of(workload="v"),
    ]
    assert find_run(runs, None, {"w"}) is find_run(runs, "x", {"w"}) is runs[1]
    assert find_run(runs, "abc1", {"w"}) is find_run(runs, "abc1234ffff", {"w"}) is runs[0]
    with pytest.raises(LookupError, match="label or commit 'y'"):
        find_run(runs, "y", {"w"})


@pytest.mark.parametrize(
    ("new", "verdict"),
    [
        (run_of(), "noise"),
        (run_of(scale=1.2), "slower"),
        (run_of(scale=0.8), "faster"),
        (run_of(scale=1.04), "within threshold"),
        (run_of(scale=1.5, yard=15), "noise"),
        (run_of(yard=8), "slower"),
        (run_of((100, 101, 99, 102, 900)), "noise"),
        (run_of((70, 90, 120, 130, 150)), "noise"),
        (run_of((200, 200)), "too few rounds"),
        (run_of(nodes=1100), "more nodes"),
        (run_of(nodes=1100, scale=0.8), "faster"),
        (run_of(nodes=1100, threads=2), "noise"),
    ],
)
def test_verdicts(new, verdict):
    [change] = compare(run_of(), new)
    assert change.verdict == verdict
    assert change.is_regression == (verdict in ("slower", "more nodes"))


def test_other_work_is_not_compared_and_other_settings_are_named():
    new = run_of(workload="v", threads=2)
    assert compare(run_of(), new) == []
    threads, work = differences(run_of(), new)
    assert threads == "threads was 1, and is now 2"
    assert "not compared" in work


@pytest.mark.parametrize("rounds", [4, 5, 10])
def test_noise_alone_is_called_a_change_about_once_in_twenty_or_less(rounds):
    chance = random.Random(rounds)
    alarms = 0
    for _ in range(1000):
        old, new = ([1 + chance.expovariate(5) for _ in range(rounds)] for _ in range(2))
        _, (low, high) = ratio_of(old, new)
        alarms += not low <= 1 <= high
    assert 10 <= alarms <= 70
