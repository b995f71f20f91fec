"""Every reader, given its input as people really save it, returns what it does for clean input."""

import codecs
import functools
import io
import json
import re
import tempfile
from pathlib import Path

import numpy as np
import pytest
from in_process import command

import zerosum as zs
from zerosum.play.record import GameRecord

FIXTURES = Path(__file__).with_name("fixtures")


def each_line(change):
    return lambda text: "".join(f"{change(line)}\n" for line in text.splitlines())


# From a clean file's text to another file's text or bytes.
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "blank lines": lambda text: f"\n \t\n{text}\n\n",
    "comment lines": lambda text: "# Caf\xe9, 1 of 2\n" + text.replace("\n", "\n # 44\n", 1),
    "comments after": each_line(lambda line: f"{line}  # see [1], or 55"),
    "spaces around": each_line(lambda line: f"  {line} \t"),
    "upper case": str.upper,
    "lower case": str.lower,
}


def table(head, row, moves=""):
    """A layout: the lines above, a row's form, and what parts the moves."""

    def write(rows):
        lines = (row.format(moves.join(names), value, n) for n, (names, value) in enumerate(rows))
        return head + "".join(f"{line}\n" for line in lines)

    return write


# From rows of (moves, value) to a file's text. Where the game needs it, moves get a space anyway.
LAID_OUT = {
    "commas": table("", "{},{}"),
    "tabs": table("", "{}\t{}"),
    "semicolons and quotes": table("", '"{}";"{}"'),
    "spaced moves": table("", "{},{}", " "),
    "moves with commas": table("", "{};{}", ","),
    "quoted moves with commas": table("", '"{}",{}', ", "),
    "header": table("moves,value\n", "{},{}"),
    "spaced header": table("Moves Value\n", "{} {}", " "),
    "header and semicolons": table("sep=;\nNr;Score;Position;\n", "{2};{1},0;{0};", ","),
    "title": table("Test set,,\n,,\n,position,value\n", '{2},"{0}",{1}.0', ","),
    "quoted header": table('"moves"\t"note"\t"value"\n', '"{}"\t"game #1, ""hard"""\t"{}"'),
}
ROWS = {
    "connect4": [("445533", 18), ("6214725434", -15)],
    "connect4:10x4": [("a1a1a1", 17), ("9a9a9a", 17)],
    "connect4:4x3": [("1223", 2), ("441", -1)],
    "tictactoe": [("b2 a1 c3", 0), ("a1 a2 c3", 1)],
    "gomoku": [("h8 h9 j10", 1), ("a1 o15 b2", -1)],
    "othello": [("f5 d6 c3", 2), ("f5 f6 e6", -4)],
    "morris": [("a7 a1 d7 d1 b6 g1xb6", 1), ("d2 d6 f4", 0)],
    "tictactwo": [("c3 b2 c4 c2 grid-s", 1), ("b3 c3 d3", 0)],
}


def rows_of(spec):
    is_joined = spec.startswith("connect4")
    return [(list(moves) if is_joined else re.split("( )", moves), n) for moves, n in ROWS[spec]]


def plain(spec):
    return "".join(f"{moves} {value}\n" for moves, value in ROWS[spec])


def from_file(spec):
    def read(data):
        lines = list(zs.read_positions(zs.game(spec), io.BytesIO(data)))
        assert [line.error for line in lines if line.error] == []
        return [(line.position, line.expected) for line in lines]

    return read


def from_text(spec):
    def read(data):
        is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return zs.game(spec).position(
            io.TextIOWrapper(io.BytesIO(data), "utf-16" if is_utf16 else "utf-8").read()
        )

    return read


def verb(line, keep=lambda out: out):
    """A command that reads the file `{}`, or else standard input."""

    def read(data):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "input.txt")
            path.write_bytes(data)
            words = [word.format(path, FIXTURES) for word in line.split()]
            ending = command(*words, stdin=data)
        assert (ending.code, ending.err) == (0, "")
        return keep(ending.out)

    return read


def workload(out):
    return [(suite["workload"], suite["wrong"]) for suite in json.loads(out)["suites"]]


def openings(out):
    return [game["opening"] for game in json.loads(out)["games"]]


def boards(out):
    return re.findall(r"^[.XO ]{13}$", out, re.MULTILINE)


# Each has the spec whose rows it reads, and a function from a file's bytes to a result.
TABLE_READERS = {f"{spec} file": (spec, from_file(spec)) for spec in ROWS} | {
    "solve --file": ("connect4", verb("solve connect4 --table-mb 1 --file {0}")),
    "solve -": ("connect4:10x4", verb("solve connect4:10x4 - --table-mb 1")),
    "search --file": ("morris", verb("search morris --depth 1 --table-mb 1 --file {0}")),
    "perft --file": ("othello", verb("perft othello --depth 2 --file {0}")),
    "database query": ("connect4:4x3", verb("database query {1}/connect4-4x3-v1.zsdb --file {0}")),
    "bench": ("connect4", verb("bench --table-mb 1 --json --positions {0}", workload)),
    "match": (
        "tictactoe",
        verb("match tictactoe random random --games 4 --jobs 1 --json --openings {0}", openings),
    ),
    "c4solver": (
        "connect4:10x4",
        verb("engine --table-mb 1 --protocol c4solver --game connect4:10x4"),
    ),
}
OBF = "-----OX--XO----- X; B1:-10; A2:-8;\n-X---XX--XO----- O; A1:+10; % a remark\n"
GGF = "(;GM[Othello]PB[bot #1]\nBO[4\n----\n-O*-\n-*O-\n----\n*]\nB[b1//0.3]W[a1];)\n"
DIAGRAM = ".......\n" * 4 + "...O...\n..OXX..\n"
READERS = {name: (plain(spec), read) for name, (spec, read) in TABLE_READERS.items()} | {
    "nim file": ("3,4,5 1\n1,2,3 O -1\n", from_file("nim")),
    "OBF file": (OBF, from_file("othello:4x4")),
    "GGF file": (GGF + GGF.replace("\n", " ") + "\n", from_file("othello:4x4")),
    "diagram file": (DIAGRAM + "44 1\n", from_file("connect4")),
    "Othello diagram file": ("-*--\n-**-\n-*O-\n---- O\n", from_file("othello:4x4")),
    "diagram": (DIAGRAM, from_text("connect4")),
    "diagram and side": ("OX.\n.O.\n... X\n", from_text("tictactoe")),
    "transcript": ("f5d6\nc3d3\n", from_text("othello")),
    "move list": ("a7 a1 d7 d1\nb6 g1xb6\n", from_text("morris")),
    "OBF line": (OBF.splitlines()[0] + "\n", from_text("othello:4x4")),
    "GGF record": (GGF, from_text("othello:4x4")),
    "saved game": ((FIXTURES / "saved-game-1.json").read_text(), GameRecord.from_json),
    "play --load": (
        '{"format": "zerosum-game", "version": 1,\n"game": "connect4", "moves": ["4"]}\n',
        verb("play --load {0} --seed 1", lambda out: boards(out)[:6]),
    ),
    "play": ("4\n5\nundo\n3\n", verb("play connect4 --first human --second human", boards)),
    "gtp": (
        "boardsize 6\nplay black c2\ngenmove white\nshowboard\n",
        verb("engine --table-mb 1 --protocol gtp --depth 2"),
    ),
    "gomocup": (
        "START 15\nTURN 7,7\nBOARD\n1,1,1\n2,2,2\nDONE\n",
        verb("engine --table-mb 1 --protocol gomocup --depth 2"),
    ),
}
# A saved game is JSON, whose names have one case. To c4solver a blank line is the empty board.
OTHERWISE_MEANT = {
    *(
        (name, how)
        for name in ("saved game", "play --load")
        for how in ("upper case", "comments after")
    ),
    ("c4solver", "blank lines"),
}


@functools.cache
def clean_result(reader):
    text, read = READERS[reader]
    result = read(text.encode())
    assert result
    return result


@pytest.mark.parametrize(
    ("reader", "how"),
    [(reader, how) for reader in READERS for how in SAVED if (reader, how) not in OTHERWISE_MEANT],
)
def test_the_way_that_a_file_was_saved_changes_nothing(reader, how):
    text, read = READERS[reader]
    saved = SAVED[how](text)
    assert read(saved.encode() if isinstance(saved, str) else saved) == clean_result(reader)


@pytest.mark.parametrize("layout", LAID_OUT)
@pytest.mark.parametrize("reader", TABLE_READERS)
def test_the_layout_of_a_table_changes_nothing(reader, layout):
    spec, read = TABLE_READERS[reader]
    text = LAID_OUT[layout](rows_of(spec))
    if reader == "c4solver":
        text = text.removeprefix("Test set,,\n")  # It cannot wait for a header before it complains.
    assert read(text.encode()) == clean_result(reader)


@pytest.mark.parametrize("spec", ROWS)
def test_the_clean_files_hold_what_they_are_meant_to(spec):
    expected = [(zs.game(spec).position(moves), value) for moves, value in ROWS[spec]]
    assert clean_result(f"{spec} file") == expected


@pytest.mark.parametrize(
    "resave",
    [
        lambda line: line.replace("; ", ",").replace(";", ","),
        lambda line: line.replace("; ", "\t").rstrip(";"),
        lambda line: f'"{line}"',
        lambda line: '"' + line.replace("; ", '";"') + '"',
        lambda line: f"% from Edax\n{line}",
    ],
)
def test_obf_keeps_its_scores_through_a_spreadsheet(resave):
    result = READERS["OBF file"][1](each_line(resave)(OBF).encode())
    assert result == clean_result("OBF file")
    assert [score for _, score in result] == [-8, 10]


def test_an_empty_line_is_the_empty_board_to_c4solver():
    read = verb("engine --table-mb 1 --protocol c4solver --game connect4:4x4")
    assert read("\r\n# no reply\r\n12 0\r\n \r\n".encode("utf-16")) == " 0\n12 0\n 0\n"


def spread_out(array):
    return np.repeat(array, 3, axis=-1)[..., ::3]


ARRAYS = {
    "lists": np.ndarray.tolist,
    "list of arrays": list,
    **{
        dtype: functools.partial(np.asarray, dtype=dtype)
        for dtype in ("u1", "u8", "i2", ">i4", "i8", "f2", "f4", ">f8", "g", "O")
    },
    "column-major": np.asfortranarray,
    "strided": spread_out,
    "reversed": lambda array: np.flip(np.flip(array).copy()),
    "read-only": lambda array: np.broadcast_to(array, array.shape),
}


@pytest.mark.parametrize("form", ARRAYS)
@pytest.mark.parametrize("spec", [*ROWS, "nim"])
def test_the_form_of_an_array_changes_nothing(spec, form, engine):
    game = zs.game(spec)
    positions = [
        game.position(moves) for moves, _ in ROWS.get(spec, [("3,4,5", 1), ("1,2,7 O", 1)])
    ]
    if spec in ("morris", "tictactwo"):  # The first needs more than a board.
        positions = positions[1:]
    for position in positions:
        board = position.to_array()
        assert game.from_array(ARRAYS[form](board), position.turn) == game.from_array(
            board, position.turn
        )
    stack = ARRAYS[form](np.stack([position.to_array() for position in positions]))
    turns = ARRAYS[form](np.array([position.turn for position in positions]))
    found = engine.search_many(stack, 2, game=game, turn=turns)
    expected = engine.search_many(positions, 2)
    assert (found.score.tolist(), found.move.tolist()) == (
        expected.score.tolist(),
        expected.move.tolist(),
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (np.flipud, "upside down"),
        (np.transpose, "transposed"),
        (lambda board: board.T.reshape(board.shape), "transposed"),
        (lambda board: board / 2, "holds 0.5"),
        (lambda board: np.where(board, board, np.nan), "holds nan"),
    ],
)
def test_a_board_that_is_the_wrong_way_round_is_named(change, cause):
    game = zs.game("connect4")
    board = change(game.position("4453").to_array())
    with pytest.raises(zs.InvalidPositionError, match=cause):
        game.from_array(board)
    with pytest.raises(zs.InvalidPositionError, match=cause):
        zs.solve_many(board[np.newaxis])
