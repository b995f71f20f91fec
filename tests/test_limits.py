"""docs/limits.md is true: its numbers, its refusals, and what it says of files and long games."""

import gc
import importlib
import io
import json
import os
import re
import subprocess
import sys
import tracemalloc
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pytest
from in_process import command
from limit_probes import PROBES
from support import HANG_SECONDS, run_python

import zerosum as zs
from zerosum.cli import app, main
from zerosum.support.text_lines import MAX_LINE_LENGTH

TESTS = Path(__file__).parent
DATABASE = TESTS / "fixtures" / "connect4-4x3-v1.zsdb"
FAR_BEYOND = 20

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and devices")


class Limit(NamedTuple):
    least: int | None
    most: int
    beyond: str


def number(text):
    base, _, power = text.strip().replace(",", "").partition("^")
    return int(base) ** int(power or 1) if base else None


def read_page():
    page = (TESTS.parent / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (?!what )(.*?) \|(.*?)\|(.*?)\| (.*) \|$", page, re.MULTILINE)
    limits = {
        what: Limit(number(least), number(most), beyond) for what, least, most, beyond in rows
    }
    assert len(limits) == len(rows)
    return limits


LIMITS = read_page()
# The rows that no quick call can try.
CONSTANTS = {
    "your own game with Numba: words in a state": "games.custom.compiling.MAX_WORDS",
    "database of your own game: positions": "games.custom.analysis.MAX_POSITIONS",
    "nodes of `trace`": "engine.tracing.MAX_NODES",
    "plies in a game of a match": "play.referee.MAX_PLIES",
    "steps in a certificate": "knowledge.verify.MAX_STEPS",
    "bytes in a certificate, unpacked": "knowledge.verify.MAX_TEXT",
    "database of Tic-Tac-Two or PopOut: plies to the end": "knowledge.indexing.MAX_DISTANCE",
    "characters in a line of a file or a protocol": "games.text_lines.MAX_LINE_LENGTH",
    "lines in a quoted cell, a diagram or a GGF record": "games.position_file.MAX_ROW_LINES",
    "title lines above a header": "games.position_file.MAX_TITLE_LINES",
    "bytes in a request": "web.limits.MAX_BODY_BYTES",
    "seconds for a request's headers to arrive, and again its body": "web.limits.BODY_SECONDS",
    "side of a board": "games.contract.MAX_PAGE_SIDE",
    "heaps on the page": "games.nim.game.MAX_DRAWN_HEAPS",
    "stones in a heap on the page": "games.nim.game.MAX_DRAWN_STONES",
    "moves in a game": "web.limits.MAX_MOVES",
    "depth of a request": "web.limits.MAX_DEPTH",
    "ms for a move": "play.players.BEST_TIME_MS",
    "ms for an analysis": "web.limits.MAX_TIME_MS",
    "ms for a whole review": "web.limits.MAX_REVIEW_MS",
    "quick searches at once, besides the long ones of `--searches`": "web.limits.QUICK_SEARCHES",
    "seconds of waiting for a turn to search": "web.limits.WAIT_SECONDS",
    "connections": "web.limits.MAX_CONNECTIONS",
}


def test_every_row_of_the_page_is_checked():
    assert sorted(LIMITS) == sorted([*PROBES, *CONSTANTS])


@pytest.mark.parametrize("what", CONSTANTS)
def test_the_page_gives_the_codes_number(what):
    module, _, name = CONSTANTS[what].rpartition(".")
    most = getattr(importlib.import_module(f"zerosum.{module}"), name)
    assert LIMITS[what].most == most - (name == "MAX_DISTANCE")  # That one is itself refused.


@linux_only
def test_each_limit_is_reached_and_what_is_past_it_is_refused_under_a_cap(tmp_path):
    expected = {}
    for what in PROBES:
        least, most, beyond = LIMITS[what]
        error = beyond.strip("`")
        expected |= {(what, most): None, (what, most + 1): error, (what, most * FAR_BEYOND): error}
        if least is not None:
            expected |= {(what, least): None, (what, least - 1): error}
    process = subprocess.run(
        [sys.executable, TESTS / "limit_probes.py"],
        input=json.dumps(list(expected)),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert process.returncode == 0, process.stderr
    found = dict(zip(expected, json.loads(process.stdout), strict=True))
    faults = {
        case: found[case]
        for case, error in expected.items()
        if (error not in found[case][0] if error else found[case][0])
    }
    assert faults == {}


def run_capped(code, *arguments):
    setup = f"import sys; sys.path.insert(0, {str(TESTS)!r}); from limit_probes import *\n"
    process = run_python(
        f"{setup}from in_process import command\ncap_this_process()\n{code}", *arguments
    )
    assert process.returncode == 0, process.stderr
    return process.stdout


@linux_only
def test_what_would_not_fit_in_memory_is_refused_with_its_size(tmp_path):
    lines = [
        "solve connect4 --table-mb 1000",
        "search connect4 --table-mb 999999999999",
        f"database build connect4:6x5 {tmp_path}/a",
        f"database build tictactwo {tmp_path}/b",
        f"book connect4 --plies 14 --table-mb 1 -o {tmp_path}/c",
    ]
    code = "print(json.dumps([command(*line.split()) for line in sys.argv[1:]]))"
    for status, out, err in json.loads(run_capped(code, *lines)):
        assert (status, out) == (2, "")
        assert re.search(r"needs (about )?[0-9,.]+ [MG]iB of memory", err)
    assert list(tmp_path.iterdir()) == []


@linux_only
def test_a_batch_that_would_not_fit_is_refused_with_its_total():
    code = """
import numpy as np, zerosum as zs
boards = np.broadcast_to(np.zeros((6, 7), np.int8), (30_000_000, 6, 7))
for call in (
    lambda: zs.solve_many(boards),
    lambda: zs.search_many(boards, 1),
    lambda: zs.search_many(boards[:1000], 20, threads=200),
):
    try:
        call()
    except zs.TooLargeError as error:
        print(str(error).partition(" of memory")[0])
"""
    assert run_capped(code).splitlines() == [
        *["a batch of 30,000,000 positions needs 3,719 MiB"] * 2,
        "a batch on 200 threads, with a table of 64 MiB for each, needs 14,328 MiB",
    ]


def test_a_shallow_batch_takes_small_tables_and_answers_as_search_does():
    positions = [zs.game("connect4").position(f"{a}{b}") for a in "1234" for b in "1234567"]
    engine = zs.Engine(threads=8)
    tracemalloc.start()
    found = engine.search_many(positions, 4)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 16 * 2**20
    assert found.nodes.tolist() == [zs.search(each, 4).nodes for each in positions]


@pytest.mark.parametrize(
    ("line", "question", "answer"),
    [
        ("solve connect4 -", "445533", "445533 18"),
        ("engine --protocol c4solver", "445533", "445533 18"),
        ("engine --protocol gtp", "name", "= zerosum"),
        ("engine --protocol gomocup", "START 15", "OK"),
        (
            "play connect4 --first human --second human",
            "9",
            '"9" is not a column: columns are 1 to 7',
        ),
    ],
)
def test_a_line_that_is_too_long_costs_one_message(line, question, answer):
    longest, too_long = question.ljust(MAX_LINE_LENGTH), question.ljust(MAX_LINE_LENGTH + 1)
    text = f"{too_long}\n{question * 2 * MAX_LINE_LENGTH}\n{longest}\r\n"
    _, out, err = command(*line.split(), stdin=text.encode())
    assert (out + err).count("longer than 65,536 characters") == 2
    assert out.count(f"{answer}\n") == 1


class Weighing(io.TextIOBase):
    """An input of 1,000 rows, which weighs what its reader still holds of the last 900."""

    def __init__(self, head, row):
        self._lines = chain(head.splitlines(), self._rows(row))

    def _rows(self, row):
        yield from [row] * 100
        tracemalloc.start()
        try:
            yield from [row] * 900
            gc.collect()
            self.kept_bytes = tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()

    def read(self, size):
        assert size == 0, "the input must be read by the line"
        return ""

    def readline(self, _):
        return next((f"{line}\n" for line in self._lines), "")


@pytest.mark.parametrize(
    ("line", "head", "row"),
    [
        ("solve connect4 - --table-mb 1", "", "112233"),
        ("search connect4 - --table-mb 1 --depth 1 --json", "moves,value", "44,1"),
        ("perft connect4 - --depth 1", "", "44"),
        (f"database query {DATABASE} -", "", "12"),
        ("engine --table-mb 1 --protocol c4solver", "44", "112233"),
        ("engine --table-mb 1 --protocol gtp", "", "name"),
        ("engine --table-mb 1 --protocol gomocup", "START 5\nBOARD", "1,1,1"),
        ("play connect4 --first human --second human", "", "9"),
        ("match connect4 random random --games 2 --openings -", "", "44"),
    ],
    ids=lambda text: text.split("/")[0][:40],
)
def test_ten_times_the_lines_take_no_more_memory(line, head, row, monkeypatch):
    monkeypatch.setattr(sys, "stdin", source := Weighing(head, row))
    with (
        Path(os.devnull).open("w") as nowhere,
        redirect_stdout(nowhere),
        pytest.raises(SystemExit, match=r"^0$"),
    ):
        main(line.split())
    assert source.kept_bytes < 900 * 16  # The smallest object for each row would be more.


WRITERS = [
    "--help",
    "bench nim --depth 1 --table-mb 1",
    "book connect4:4x3 --plies 1 --table-mb 1",
    "database build connect4:4x3",
    f"database info {DATABASE}",
    f"database query {DATABASE} -",
    "dataset connect4:4x3 --count 5 --plies 2-6 -o set.npz",
    "engine --protocol c4solver --table-mb 1",
    "games",
    "match tictactoe random random --games 2",
    "perft connect4 - --depth 1",
    "play connect4",
    "search connect4 - --depth 1 --table-mb 1",
    "serve --port 0",
    "solve connect4 - --table-mb 1",
    "sweep connect4:4x3 --table-mb 1",
    "train connect4 --positions 5",
    f"verify {TESTS}/fixtures/connect4-4x4-v1.zscert",
]


def test_every_verb_is_tried_with_a_closed_pipe():
    verbs = {each.callback.__name__ for each in app.registered_commands}
    verbs |= {group.name for group in app.registered_groups}
    assert verbs == {line.split()[0] for line in WRITERS} - {"--help"}


def run_into(line, output, folder):
    return subprocess.run(
        [sys.executable, "-m", "zerosum", *line.split()],
        input=b"12\n" * 100,
        stdout=output,
        stderr=subprocess.PIPE,
        cwd=folder,
        env={name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"},
        timeout=HANG_SECONDS,
        check=False,
    )


@pytest.mark.parametrize("line", WRITERS, ids=lambda line: " ".join(line.split("/")[0].split()[:2]))
def test_a_closed_pipe_ends_the_verb_quietly(line, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        process = run_into(line, closed, tmp_path)
    assert (process.returncode, process.stderr) == (1, b"")


@linux_only
def test_a_full_disk_under_the_results_gets_one_line(tmp_path):
    with Path("/dev/full").open("wb") as full:
        process = run_into("perft connect4 - --depth 1", full, tmp_path)
    assert process.returncode == 1
    assert process.stderr == b"zerosum: cannot write the results: No space left on device\n"


def test_a_long_game_needs_no_stack():
    process = run_python(
        """
        import copy, dataclasses, pickle, sys, threading
        import zerosum as zs
        from zerosum.play.record import GameRecord

        @dataclasses.dataclass(frozen=True)
        class Corridor:
            start = lambda self: 0
            turn = lambda self, state: state % 2
            moves = lambda self, state: ["on"]
            play = lambda self, state, move: state + 1
            result = lambda self, state: None

        def work():
            for make in [
                lambda: zs.game("tictactwo").position("c3 b2 c4 c2 " + "n s " * 25_000),
                lambda: zs.CustomGame(Corridor).position("on " * 3000),
                lambda: GameRecord.begin(zs.Nim().position("1500"), ["1"] * 1500),
                lambda: GameRecord.begin(zs.CustomGame(Corridor), ["on"] * 1500),
            ]:
                game = make()
                twins = [pickle.loads(pickle.dumps(game)), copy.deepcopy(game)]
                assert twins == [game, game] and hash(twins[0]) == hash(game)
                assert repr(game) and str(game)
                del game, twins
                print("ok")

        zs.game("tictactwo"), zs.Nim(), zs.CustomGame(Corridor)  # Imports take stack of their own.
        sys.setrecursionlimit(100)
        threading.stack_size(128 * 1024)
        threading.Thread(target=work).start()
        """
    )
    assert (process.returncode, process.stdout, process.stderr) == (0, "ok\n" * 4, "")
