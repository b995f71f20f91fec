"""Files of positions, as people save them."""

import codecs
import io
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zerosum.games import game, read_positions
from zerosum.games.position_file import MAX_LINE_LENGTH

CLEAN = "4453 -2\n112233 18\n"


def read(content, spec="connect4"):
    raw = content.encode() if isinstance(content, str) else content
    return list(read_positions(game(spec), io.BufferedReader(io.BytesIO(raw))))


def contents(lines):
    return [line.error or (line.position.text, line.expected) for line in lines]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        "# caf\xe9\n".encode("cp1252") + CLEAN.encode(),
        "# openings\n\n  4453\t-2  # tricky\n \n112233   +18\n",
        "4453,-2\n,\n112233,18.0,,\n",
        '"4 4 5 3";"\u22122"\n"1,1,2,2,3,3";"18"\n',
        "moves value\n" + CLEAN,
        "My positions,\n,\nMoves,Value\n4453,-2\n112233,18\n",
        'sep=;\nid;score;position;note\n1;-2,0;4,4,5,3;"a; b"\n2;18;112233;game #2\n',
    ],
)
def test_saved_forms_give_the_clean_files_result(content):
    assert contents(read(content)) == [("4453", -2), ("112233", 18)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("44 5", ("44", 5)),
        ("4 5", ("45", None)),
        ("4,4,5", ("445", None)),
        ("moves,value\n4,5", ("4", 5)),
        ("moves,value\n,1", ("", 1)),
        ("moves,value\n44,", ("44", None)),
        ("moves\n4,5", ("45", None)),
    ],
)
def test_a_connect_four_value_is_told_from_a_move(content, expected):
    assert contents(read(content)) == [expected]


def test_a_value_may_follow_a_diagram_and_its_side():
    lines = read("OX./.O./... X -1\nb2 a1\n", "tictactoe")
    assert contents(lines) == [("OX./.O./... X", -1), (".../.X./O..", None)]


def test_bad_lines_keep_their_numbers_and_the_rest_are_read():
    lines = read("48\n\n44\n4.45E+11,3\n44 win\n4\x005\n55\n")
    assert [line.number for line in lines if line.error] == [1, 4, 5, 6]
    assert [line.number for line in lines if line.position] == [3, 7]
    assert "spreadsheet" in lines[2].error


def test_file_of_only_bad_lines_reports_each():
    assert [line.number for line in read("8\n" * 9) if line.error] == list(range(1, 10))


def test_spreadsheet_error_is_a_bad_line_and_not_a_comment():
    lines = read("moves,value\n#N/A,1\n#DIV/0!,2\n#44,3\n")
    assert [line.number for line in lines if line.error] == [2, 3]
    assert len(lines) == 2


def test_row_that_ends_early_is_a_bad_line():
    assert contents(read("id,moves\n7\n")) == ["the row ends before the column of positions"]


def test_overlong_line_is_one_error():
    first, second = read("4" * (3 * MAX_LINE_LENGTH) + "\n44\n")
    assert "longer than" in first.error
    assert (second.number, second.text) == (2, "44")


@settings(deadline=None)
@given(
    spec=st.sampled_from(["connect4:3x2", "tictactoe"]),
    header=st.sampled_from(["", "moves,value\n", "moves value\n"]),
    body=st.binary() | st.text('xXO.-/ ,;"#\t\r\n0123abe+'),
)
def test_any_content_gives_positions_or_errors(spec, header, body):
    for line in read(header.encode() + body if isinstance(body, bytes) else header + body, spec):
        assert (line.position is None) != (line.error is None)


def test_line_is_yielded_before_the_stream_ends():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as source, os.fdopen(writing, "wb", buffering=0) as sink:
        sink.write(b"44\n")
        assert next(read_positions(game("connect4"), source)).text == "44"
        assert not source.closed


def test_path_is_opened(tmp_path):
    path = tmp_path / "positions.txt"
    path.write_text(CLEAN)
    assert [line.expected for line in read_positions(game("connect4"), path)] == [-2, 18]
