"""`sweep`, `book`, and `solve` as a long job."""

import pytest
from test_command_line import run  # noqa: F401

import zerosum as zs

# ruff: noqa: F811


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("more", ["", "--journal j --piece-nodes 500", "--guess -1", "--guess 4"])
def test_solve_prints_the_winner_the_last_ply_and_the_line(run, more):
    rows = run(f"solve connect4:6x4 {more}").rows
    assert rows[0] == "result O wins on ply 24"
    end = zs.game("connect4:6x4").position(rows[3].removeprefix("line "))
    assert (end.winner, end.ply) == (1, 24)
    assert not any(row.startswith("line") for row in run(f"solve connect4:6x4 {more} --no-pv").rows)


def test_solve_in_pieces_gives_every_first_move(run):
    [answer] = run("solve connect4:5x4 --all-moves --workers 2 --json").objects
    assert [each["value"] for each in answer["moves"].values()] == [-1, 0, 0, 0, -1]


@pytest.mark.parametrize("other", ["--all-moves", "--certificate proof"])
def test_guess_is_refused_where_it_has_no_use(run, other):
    result = run(f"solve connect4:5x4 --guess 1 {other}")
    assert result.code == 2
    assert other.split()[0].lstrip("-") in result.err


def test_sweep_prints_a_grid_for_each_family(run):
    result = run("sweep --width 5-6 --height 4,5 --connect 3-4 --max-cells 24 --table-mb 4")
    assert (result.code, result.err) == (0, "")
    assert result.out.split("\n\n")[1].splitlines() == [
        "connect 4",
        "height \\ width  5     6",
        "4               draw  2nd, 24",
    ]
    assert "1st, 9" in result.out.split("\n\n")[0]


def test_sweep_takes_its_defaults_from_the_game(run):
    results = run("sweep connect4:5x4,connect=3 --shape both --json --table-mb 4").objects
    assert [(each["width"], each["connect"], each["cylinder"]) for each in results] == [
        (5, 3, False),
        (5, 3, True),
    ]
    assert (results[0]["outcome"], results[0]["plies_to_end"]) == ("win", 9)


def test_sweep_marks_what_it_could_not_finish(run):
    result = run("sweep connect4:10x6 --nodes 1000 --table-mb 1")
    assert (result.code, result.out.split()[-1]) == (1, "?")
    assert "connect4:10x6: not solved; the value is between" in result.err


def test_book_is_made_and_used(run):
    [made] = run("book connect4:6x4 --plies 2 --table-mb 4 --json").objects
    assert (made["file"], made["positions"], made["value"]) == ("connect4-6x4.zsbook", 22, -1)
    solve = f"solve connect4:6x4 34 --json --book-file {made['file']}"
    assert run(solve).objects[0]["nodes"] == 0
    assert run(f"{solve} --no-book").objects[0]["nodes"] > 0
    assert "is for connect4:6x4" in run(solve.replace("6x4", "5x4", 1)).err


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("sweep --width 7-4", 2, "--width takes"),
        ("sweep --height x", 2, "--height takes"),
        ("sweep --width 30", 2, "too large"),
        ("sweep --max-cells 5", 2, "no variant is left"),
        ("sweep tictactoe", 2, "Connect Four"),
        ("book tictactoe", 2, "Connect Four"),
        ("book connect4 --plies 25", 2, "MiB of memory"),
        ("book connect4 -o .", 2, "folder"),
        ("book connect4 -o nowhere/book", 1, "nowhere"),
        ("solve connect4 --book-file nothing", 1, "nothing: No such file"),
        ("solve connect4 --book-file notes", 1, "notes is not an opening book"),
        ("solve connect4 --journal notes", 1, "not a journal"),
        ("solve connect4 --journal nowhere/j", 1, "folder is missing"),
        ("solve connect4 - --journal j", 2, "one position"),
    ],
)
def test_mistake_in_a_job_gets_a_message_and_its_exit_code(run, tmp_path, line, code, message):
    (tmp_path / "notes").write_text("My own notes.")
    result = run(line)
    assert (result.code, result.out) == (code, "")
    assert message in result.err
    assert (tmp_path / "notes").read_text() == "My own notes."
