"""Othello's specs, transcripts, diagrams and OBF lines."""

import pickle

import pytest

import zerosum as zs

GAME = zs.Othello()
MUST_PASS = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8"
AFTER_F5 = "-" * 24 + "---OX------XXX--" + "-" * 24


def read_lines(tmp_path, text):
    path = tmp_path / "positions.obf"
    path.write_text(text, encoding="utf-8")
    return list(zs.read_positions(GAME, path))


def test_specs():
    assert zs.game("reversi") == zs.game("othello:8x8") == GAME
    assert zs.game("reversi:6x6").spec == zs.Othello(size=6).spec == "othello:6x6"


@pytest.mark.parametrize("spec", ["othello:5x5", "othello:8x6", "othello:10x10", "othello:k=3"])
def test_other_boards_are_refused(spec):
    with pytest.raises(zs.InvalidGameError):
        zs.game(spec)


@pytest.mark.parametrize("size", [2, 5, 10, 8.0, "8"])
def test_other_sizes_are_refused(size):
    with pytest.raises(zs.InvalidGameError, match="size must be"):
        zs.Othello(size)


def test_a1_is_top_left():
    start = GAME.position()
    assert start.legal_moves() == [19, 26, 37, 44]
    assert [start.move_name(move) for move in (0, 19, 63, 64)] == ["a1", "d3", "h8", "pass"]
    assert zs.Othello(6).position().move_name(36) == "pass"


@pytest.mark.parametrize("text", ["f5d6c3", "F5D6C3", "F5d6C3", "f5 d6 c3", " f5, d6,\nc3 "])
def test_transcripts_come_in_either_case(text):
    assert GAME.position(text).text == "f5d6c3"


def test_a_player_without_a_move_must_pass():
    position = GAME.position(MUST_PASS)
    assert (position.turn, position.is_over, position.legal_moves()) == (0, False, [64])
    passed = position.play("pass")
    assert [passed.move_name(move) for move in passed.legal_moves()] == ["c3", "g3", "b4"]
    assert zs.search(position, depth=4).move_name == "pass"
    with pytest.raises(zs.IllegalMoveError, match="Black has no move and must pass"):
        position.play("c3")


@pytest.mark.parametrize("written", ["", "pass", " pass ", "PA", "ps", "--"])
def test_a_pass_may_be_written_or_not(written):
    position = GAME.position(f"{MUST_PASS}{written}c3")
    assert position == GAME.position(MUST_PASS).play(64).play("c3")
    assert (position.text, position.ply) == (f"{MUST_PASS}c3", 18)


def test_a_last_pass_is_kept_in_the_text():
    passed = GAME.position(MUST_PASS).play(64)
    assert GAME.position(passed.text) == pickle.loads(pickle.dumps(passed)) == passed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("f5f5", 'move 2 of "f5f5": cell f5 is taken'),
        ("f5a1", "move 2 .* a1 outflanks no black disc"),
        ("f5pass", "move 2 .* White may not pass while able to play f4"),
        ("f5d9", 'move 2 .* "d9" is not a cell: cells are a1 to h8'),
        ("f5d", 'move 2 .* "d" is not a cell'),
        ("f55", 'move 1 .* "f55" is not a cell'),
        (f"{MUST_PASS}a1", "move 17 .* a1 outflanks no black disc"),
        ("d3c3b3d2e1d6d7e3f4a1", "move 10 .* the game is over: Black has won"),
    ],
)
def test_a_bad_move_is_named_with_its_rule(text, message):
    with pytest.raises(zs.IllegalMoveError, match=message):
        GAME.position(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{AFTER_F5} O",
        f"{AFTER_F5} O;",
        f"{AFTER_F5} O; D6:+0; F4:-6;",
        f"{AFTER_F5.lower()} o",
        f"{AFTER_F5.replace('X', '*').replace('-', '.')} O",
        "\n".join(" ".join(AFTER_F5[row : row + 8]) for row in range(0, 64, 8)),
        AFTER_F5,
    ],
)
def test_diagrams(text):
    position = GAME.position(text)
    assert position == GAME.position("f5") == GAME.position(position.text)


def test_either_side_may_be_to_move_in_a_diagram():
    assert [GAME.position(f"{AFTER_F5} {side}").turn for side in "X*O"] == [0, 0, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{AFTER_F5[2:]} O", "has 62 cells"),
        (f"{AFTER_F5[1:]} O", "has 63 cells"),
        (f"{AFTER_F5} Z", '"Z" is not a cell'),
        ("-" * 64 + " X", "d4 is empty"),
        (f"X{AFTER_F5[1:]} O", "a1 is cut off from the centre"),
        (f"{AFTER_F5} O; D6:big;", "not a move and a score"),
        (f"{AFTER_F5} O; D9:+2;", '"D9" is not a cell'),
    ],
)
def test_a_bad_diagram_is_refused_with_the_cause(text, message):
    with pytest.raises(zs.InvalidPositionError, match=message):
        GAME.position(text)


def test_a_file_mixes_obf_lines_and_transcripts(tmp_path):
    lines = read_lines(
        tmp_path,
        f"{AFTER_F5} O; F4:-6; D6:+2;\n{AFTER_F5} O;\n{AFTER_F5} O; D6:-4; % a remark\n"
        f'{AFTER_F5} O -8\n{AFTER_F5} O;6\n"{AFTER_F5} O",4\nf5 -2\nF5\n',
    )
    assert [line.expected for line in lines] == [2, None, -4, -8, 6, 4, -2, None]
    assert {line.position for line in lines} == {GAME.position("f5")}


def test_a_bad_obf_line_does_not_stop_the_reading(tmp_path):
    bad, good = read_lines(tmp_path, f"{AFTER_F5} O; D6:;\nf5\n")
    assert "not a move and a score" in bad.error
    assert good.position == GAME.position("f5")


def ggf(moves, board="-" * 24 + " ---O*--- ---*O--- " + "-" * 24 + " *", fields="TY[8]"):
    return f"(;GM[Othello]PB[a;b \\] c]{fields}BO[8 {board}]{moves};)"


def test_a_ggf_record_stands_for_its_last_position(tmp_path):
    record = ggf("B[F5//0.01]W[d6/-1.50/2.3] B[c3]")
    assert GAME.position(record).text == "f5d6c3"
    assert [line.position.text for line in read_lines(tmp_path, f"{record}\n" * 2)] == [
        "f5d6c3"
    ] * 2


def test_a_ggf_record_may_start_from_any_board():
    assert GAME.position(ggf("W[d6]", f"{AFTER_F5} O")) == GAME.position("f5d6")


@pytest.mark.parametrize("written", ["", "B[PA]", "B[pass//0.1]"])
def test_a_ggf_record_may_leave_out_a_pass(written):
    moves = "".join(f"{'BW'[i % 2]}[{MUST_PASS[2 * i : 2 * i + 2]}]" for i in range(16))
    assert GAME.position(ggf(f"{moves}{written}W[c3]")) == GAME.position(f"{MUST_PASS}c3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ggf("B[f5]")[:-4], 'ends with ";\\)"'),
        (ggf("B[f5]") * 2, 'ends with ";\\)"'),
        (ggf("", fields="TY[8a]"), "anti-Othello"),
        (ggf("").replace("Othello", "Amazons"), "not Othello"),
        (ggf("").replace("BO[8", "BO[10"), "the board is 10x10"),
        ("(;GM[Othello]B[f5];)", "needs a board"),
        (ggf("B[f5]B[d6]"), "move 2 .* it is White's turn"),
    ],
)
def test_a_bad_ggf_record_is_refused_with_the_cause(text, message):
    with pytest.raises((zs.InvalidPositionError, zs.IllegalMoveError), match=message):
        GAME.position(text)
