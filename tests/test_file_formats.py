"""Each stored format in docs/file-formats.md has a sample of its version, which opens whole."""

import re
import shutil
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

import zerosum as zs
from zerosum.batch import data_files
from zerosum.bench import history, runs, signature, suites
from zerosum.formats import saved_game as saved_game_format
from zerosum.games import weight_tables
from zerosum.games.connect4 import networks as connect4_networks
from zerosum.games.gomoku import network as gomoku_network
from zerosum.games.gomoku import weights as line_shapes
from zerosum.games.othello import weights as othello_weights
from zerosum.knowledge import book_format, database_format, keyed, verify
from zerosum.play import record
from zerosum.solving import journal

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
PAGE = (ROOT / "docs" / "file-formats.md").read_text(encoding="utf-8")
ROWS = {
    name: (int(version), re.findall(r"`(.*?)`", samples))
    for name, version, samples in re.findall(
        r"^\| \[(.*?)\]\(#.*?\) \| (\d+) \| (.*?) \|", PAGE, re.MULTILINE
    )
}


def saved_game(path):
    return len(record.GameRecord.load(path).moves)


def opening_book(path):
    opened = zs.Book.open(path)
    level, found = {opened.game.position()}, 0
    for _ in range(opened.plies + 1):
        found += sum(opened.find(position) is not None for position in level)
        level = {position.play(move) for position in level for move in position.legal_moves()}
    return found


def database(path):
    with zs.Database.open(path) as opened:
        return sum(len(batch.boards) for batch in opened.batches())


class Sticks:
    """The sample's rules. Its keys, which are part of the format, rest on each kind of data."""

    rules_version = 1
    result_is_margin = True

    def start(self):
        return 9, 0, 0

    def turn(self, state):
        return state[2]

    def moves(self, state):
        return range(1, min(state[0], 3) + 1)

    def play(self, state, take):
        return state[0] - take, -state[1] - take % 2, 1 - state[2]

    def result(self, state):
        return None if state[0] else state[1]

    def points(self, state):
        return state[1]

    def key(self, state):
        return state[0], "text", b"bytes", 0.5, None, 2**70, {1, 2}, {3: [4]}


def own_database(path):
    game = zs.CustomGame(Sticks)
    with zs.Database.open(path, game) as opened:
        starts = [game.from_state((sticks, 0, 1)) for sticks in range(9)]
        assert opened.solve_many(starts).tolist() == zs.solve_many(starts).tolist()
        return len(opened)


def job_journal(path):
    with closing(journal.Journal(path, "solve connect4:6x4 ....../....../....../......")) as opened:
        return len(list(opened.earlier_findings(zs.game("connect4:6x4"))))


def benchmark_history(path):
    saved, damage = history.read_history(path)
    assert damage == []
    return sum(suite.nodes for run in saved for suite in run.suites.values())


def gomoku_weights(path):
    with mock.patch.object(line_shapes, "WEIGHTS_PATH", path):
        return int(line_shapes.trained_weights.__wrapped__().sum())


# The version that is written today, and a reader that sums up all that a file holds in a number.
FORMATS = {
    "Saved game": (saved_game_format.VERSION, saved_game),
    "Opening book": (book_format.VERSION, opening_book),
    "Database": (database_format.VERSION, database),
    "Database of your own game": (keyed.VERSION, own_database),
    "Data set": (data_files.VERSION, lambda path: int(zs.Dataset.load(path).move_values.sum())),
    "Certificate": (verify.VERSION, lambda path: len(zs.Certificate.open(path))),
    "Journal": (journal.VERSION, job_journal),
    "Benchmark history": (runs.FORMAT, benchmark_history),
    "Suite": (suites.FORMAT, lambda path: len(suites.read_suite(path).cases)),
    "Signature": (
        signature.FORMAT,
        lambda path: signature.total(signature.recorded_parts(path.parent)),
    ),
    "Othello weights": (
        othello_weights.FORMAT_VERSION,
        lambda path: int(othello_weights.read_weights(path, 4).sum(dtype=float)),
    ),
    "Gomoku weights": (weight_tables.VERSION, gomoku_weights),
    "Gomoku network": (
        gomoku_network.FORMAT_VERSION,
        lambda path: sum(int(each.sum()) for each in gomoku_network.read(path)),
    ),
    "Connect Four move order": (
        int(connect4_networks.MAGIC[-1:]),
        lambda path: int(connect4_networks.read(path)["weights"].sum()),
    ),
}
CONTENTS = {
    "saved-game-1.json": 4,
    "connect4-5x4-v1.zsbook": 126,
    "connect4-5x4-v2.zsbook": 126,
    "connect4-4x3-v1.zsdb": 7157,
    "tictactwo-4x3-v1.zsdb": 74546,
    "sticks-v1.zsdb": 18,
    "dataset-1.npz": -109,
    "dataset-1.parquet": -109,
    "dataset-1.csv": -109,
    "connect4-4x4-v1.zscert": 147,
    "solve-6x4-v1.journal": 13,
    "solve-6x4-v2.journal": 13,
    "bench-history-1.jsonl": 4417,
    "nim-1.suite.json": 5,
    "nim-1.signature.json": 646844,
    "othello-weights-1.npz": 5430,
    "gomoku-weights-1.json": 242996,
    "gomoku-network-1.npz": 1781576,
    "connect4-order-3.bin": -24474,
}


def test_the_page_gives_each_formats_version():
    assert {name: version for name, (version, _) in ROWS.items()} == {
        name: version for name, (version, _) in FORMATS.items()
    }


def test_each_format_has_a_sample_of_its_version():
    for name, (version, samples) in ROWS.items():
        assert any(re.search(rf"-v?{version}\.", sample) for sample in samples), name


def test_no_module_with_a_version_is_left_out():
    versioned = re.compile(r"^(?:\w*VERSION|FORMAT) = \d|^MAGIC = ", re.MULTILINE)
    sources = (ROOT / "src").rglob("*.py")
    assert sum(bool(versioned.search(path.read_text("utf-8"))) for path in sources) == len(FORMATS)


@pytest.mark.parametrize(
    ("name", "sample"),
    [(name, sample) for name, (_, samples) in ROWS.items() for sample in samples],
)
def test_the_sample_opens_whole(name, sample, tmp_path):
    _, read = FORMATS[name]
    assert read(Path(shutil.copy(FIXTURES / sample, tmp_path))) == CONTENTS[sample]
