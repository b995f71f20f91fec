"""`zerosum bench`, from the command line."""

import json
import re
import shlex
import sys

import pytest

from zerosum.bench import runs, signature
from zerosum.cli import main

QUICK = ["connect4-opening", "--depth=4", "--table-mb=1"]


@pytest.fixture
def bench(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ZEROSUM_BENCH_HISTORY", "history.jsonl")
    monkeypatch.setattr(runs, "_yardstick_data", lambda: bytes(range(256)) * 100)

    def bench(*words):
        with pytest.raises(SystemExit) as stop:
            main(["bench", *words])
        return stop.value.code, *capsys.readouterr()

    return bench


def test_the_table_and_the_json_hold_the_same_figures(bench, tmp_path):
    code, text, err = bench(*QUICK)
    [suite] = json.loads(bench(*QUICK, "--json")[1])["suites"]
    assert (code, err, suite["depth"], len(suite["by_depth"])) == (0, "", 4, 4)
    assert re.search(rf"connect4-opening +{suite['nodes']:,} .* {suite['ebf']:.2f} ", text)
    assert list(tmp_path.iterdir()) == []


def test_the_signature_is_printed_alone(bench):
    recorded = signature.recorded_parts()["connect4"]["connect4-midgame"]
    assert bench("connect4-midgame", "--signature") == (0, f"{recorded}\n", "")


def test_a_file_is_run_past_its_bad_lines_and_wrong_values(bench, tmp_path):
    (tmp_path / "mine.txt").write_text("445533 18\n1111111 0\n121212 3\n")
    code, out, err = bench("--positions=mine.txt", "--json")
    assert (code, json.loads(out)["suites"][0]["positions"]) == (1, 2)
    assert "line 2" in err
    assert "'121212' is given as 3, but the value is 18" in err


def test_a_comparison_fails_when_the_pruning_gets_worse(bench):
    assert bench(*QUICK, "--save", "--label=good", "--repeats=1")[0] == 0
    assert bench(*QUICK, "--compare", "--repeats=1")[0] == 0
    code, out, err = bench(*QUICK, "--against=good", "--settings=ordering=worst", "--repeats=1")
    assert code == 1
    assert "Change from good" in out
    assert "ordering was best, and is now worst" in err
    assert "regression: more nodes" in err


def test_a_baseline_command_is_given_the_same_work(bench):
    command = shlex.join([sys.executable, "-m", "zerosum"])
    code, out, err = bench(*QUICK, f"--baseline={command}", "--repeats=2", "--json")
    [change] = json.loads(out)["changes"]
    assert (code, err, change["nodes"], change["machine"]) == (0, "", 1, None)


def test_the_report_is_self_contained_and_keeps_a_label_as_text(bench, tmp_path):
    pytest.importorskip("matplotlib")
    label = r"<script>$\x$</script>"
    bench(*QUICK, "--save", f"--label={label}", "--repeats=1")
    with (tmp_path / "history.jsonl").open("a") as history:
        history.write("{torn")
    code, _, err = bench(*QUICK, "--compare", "--repeats=1", "--ladder-depth=3", "--report=r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert code == 0
    assert "line 2 of history.jsonl is skipped" in err
    assert re.findall(r'(?:src|href)="(.{10})', page) == ["data:image"] * 4
    assert "<script" not in page
    assert "&lt;script&gt;" in page


def test_a_report_without_matplotlib_names_the_extra(bench, monkeypatch):
    monkeypatch.delitem(sys.modules, "zerosum.bench.plots", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    code, out, err = bench(*QUICK, "--report=r.html")
    assert (code, out) == (2, "")
    assert "[plot]" in err


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["chess"], 2, "no suite"),
        (["--compare"], 1, "make one with --save"),
        (["--time-ms=5", "--compare"], 2, "time limit"),
        (["--settings=depth=3"], 2, "does not take depth"),
        (["--settings=reductions=maybe"], 2, "True or False"),
        (["--threads=0"], 2, "threads"),
        (["--positions=absent.txt"], 1, "absent.txt"),
        (["--report=absent/r.html"], 1, "cannot write"),
        (["--report=history.jsonl"], 2, "would overwrite"),
        (["--baseline=./absent"], 1, "baseline gave no run"),
        (["--baseline="], 2, "command"),
    ],
)
def test_what_cannot_work_is_refused_with_its_cause(bench, words, code, message):
    result = bench(*words)
    assert result[:2] == (code, "")
    assert message in result[2]
