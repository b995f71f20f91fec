"""`zerosum database`, and the option --database."""

import json
import signal
import subprocess
import sys

import pytest
from support import HANG_SECONDS

from zerosum.cli import main


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs in an empty folder, and gives the exit code, the lines printed and the complaints."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        out, err = capsys.readouterr()
        return stop.value.code, [" ".join(line.split()) for line in out.splitlines()], err

    return run


@pytest.fixture
def path(database_of):
    return database_of("connect4:5x4").path


def test_build_names_the_file_after_the_game_unless_told(command, tmp_path):
    code, lines, _ = command("database", "build", "connect4:5x4,connect=3")
    assert code == 0
    assert {"positions 613,459", "result X wins on ply 9"} <= set(lines)
    command("database", "build", "tictactoe", "a.zsdb")
    _, [line], _ = command("database", "build", "tictactoe", "-o", "b.zsdb", "--json")
    assert json.loads(line)["positions"] == 5478
    names = {file.name for file in tmp_path.iterdir()}
    assert names == {"connect4-5x4-connect-3.zsdb", "a.zsdb", "b.zsdb"}


def test_info_lists_the_outcomes_by_ply(command, path):
    _, lines, _ = command("database", "info", path)
    assert {"game connect4:5x4", "result draw", "ply win draw loss", "3 53 42 0"} <= set(lines)
    _, [line], _ = command("database", "info", path, "--json")
    assert json.loads(line)["counts"][1] == [2, 3, 0]


def test_query_answers_for_a_position_and_for_its_moves(command, path):
    _, lines, _ = command("database", "query", path, "1")
    assert {"result O wins on ply 20", "value 1"} <= set(lines)
    _, [line], _ = command("database", "query", path, "--all-moves", "--json")
    assert [move["value"] for move in json.loads(line)["moves"].values()] == [-1, 0, 0, 0, -1]


def test_query_reports_a_bad_line_and_goes_on(command, path, tmp_path):
    (tmp_path / "lines.txt").write_text("11252\n11111\n21152\n")
    code, lines, complaints = command("database", "query", path, "--file", "lines.txt")
    assert (code, lines) == (1, ["11252 0", "21152 1"])
    assert "line 2" in complaints


def test_other_verbs_take_a_database(command, path):
    for verb in ("solve", "search"):
        _, [line], _ = command(verb, "connect4:5x4", "1", "--database", path, "--json")
        assert [json.loads(line)[name] for name in ("plies_to_end", "nodes")] == [19, 0]


def test_faults_get_one_line_and_an_exit_code(command, path, tmp_path):
    (tmp_path / "cut.zsdb").write_bytes(path.read_bytes()[:5000])
    for words, code, cause in [
        (("database", "info", "cut.zsdb"), 1, "truncated"),
        (("database", "query", "missing.zsdb"), 1, "No such file"),
        (("database", "build", "tictactoe", "."), 1, "Is a directory"),
        (("database", "build", "connect4:8x8"), 2, "needs about"),
        (("database", "build", "othello"), 2, "no databases of othello"),
        (("solve", "connect4:5x4", "--database", "cut.zsdb"), 1, "truncated"),
        (("solve", "connect4", "--database", path), 1, "connect4:5x4, not"),
        (("search", "connect4", "--database", path), 1, "connect4:5x4, not"),
    ]:
        found, lines, complaints = command(*words)
        assert (found, lines, complaints.count("\n")) == (code, [], 1), words
        assert cause in complaints


def test_ctrl_c_ends_a_build_and_leaves_no_file(tmp_path):
    words = ["database", "build", "connect4:4x7", "--threads", "1", "--progress"]
    with subprocess.Popen(
        [sys.executable, "-m", "zerosum", *words], cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as process:
        assert "%" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(HANG_SECONDS) == 130
    assert list(tmp_path.iterdir()) == []
