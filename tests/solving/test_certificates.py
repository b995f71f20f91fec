"""Certificates: true claims pass, false ones never do, and the lemmas hold by brute force."""

import ast
import functools
import gzip
import json
import random
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from in_process import command
from reference.connect4 import ConnectFour
from support import LATE_BOARDS, late_samples, sample, solver_for, spec_of

import zerosum as zs
from zerosum.errors import Resignation
from zerosum.knowledge import verify

SMALL = [
    ConnectFour(4, 3, 3),
    ConnectFour(3, 4, 3),
    ConnectFour(4, 3, 3, True),
    ConnectFour(4, 3, 4, True),
]
RESULTS = {"win": ("X wins", "O wins"), "loss": ("O wins", "X wins"), "draw": ("draw", "draw")}


def lines_of(position, folder):
    zs.Certificate.write(position, folder / "true.zscert", table_mb=1)
    return gzip.decompress((folder / "true.zscert").read_bytes()).decode().splitlines()


def packed(lines, folder):
    """A file whose checksum is right, whatever it says."""
    path = folder / "forged.zscert"
    path.write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode()))
    return path


def board_of(rules):
    return verify.Board(rules.width, rules.height, rules.connect, rules.cylinder)


@functools.cache
def every_position(rules):
    """Each unfinished position as the player who moved last knows it, and that one's outcome."""
    board, found, level = board_of(rules), [], {rules.start()}
    while level := {state for state in level if rules.moves(state)}:
        for state in level:
            stones = [0, 0]
            for x, column in enumerate(state.columns):
                for y, owner in enumerate(column):
                    stones[owner] |= board.cell(x, y)
            own = stones[1 - rules.turn(state)]
            worth = ("win", "draw", "loss").index(solver_for(rules).solve(state).outcome) - 1
            found.append((verify.Step(sum(stones), own, board.lines_through(own)), worth))
        level = {rules.play(state, move) for state in level for move in rules.moves(state)}
    return found


@functools.cache
def positions_by_filled(rules):
    groups = {}
    for known, worth in every_position(rules):
        groups.setdefault(known.filled, []).append((known, worth))
    return groups


def is_true(rules, step, must_win):
    alike = positions_by_filled(rules).get(step.filled, [])
    return all(worth >= must_win for known, worth in alike if known.fits(step))


@pytest.mark.parametrize(
    ("spec", "result"),
    [
        ("connect4:1x1", "draw"),
        ("connect4:2x5", "draw"),
        ("connect4:5x4", "draw"),
        ("connect4:6x4", "O wins"),
        ("connect4:5x4,connect=3", "X wins"),
        ("connect4:5x4,connect=5,cylinder", "draw"),
        ("connect4:6x5,cylinder", "X wins"),
    ],
)
def test_the_outcome_of_an_empty_board_is_proven(spec, result, tmp_path):
    zs.Certificate.write(zs.game(spec).position(), tmp_path / "proof")
    checked = zs.Certificate.open(tmp_path / "proof")
    assert (checked.result, checked.position) == (result, zs.game(spec).position())


@pytest.mark.parametrize(
    "rules", [each for each in LATE_BOARDS if isinstance(each, ConnectFour)], ids=spec_of
)
def test_late_positions_of_every_kind_of_board_get_the_reference_outcome(rules, tmp_path):
    for case in late_samples(rules)[:2]:
        outcome = solver_for(rules).solve(case.state).outcome
        solution = zs.Certificate.write(case.position, tmp_path / "proof", table_mb=1)
        checked = zs.Certificate.open(tmp_path / "proof")
        assert solution.outcome.value == outcome
        assert (checked.result, checked.position) == (
            RESULTS[outcome][case.position.turn],
            case.position,
        )


@pytest.mark.parametrize("moves", ["445533", "44553", "112233", "6214725434"])
def test_positions_with_threats_on_the_board_are_proven(moves, tmp_path):
    position = zs.game("connect4").position(moves)
    zs.Certificate.write(position, tmp_path / "proof")
    expected = RESULTS[zs.solve(position).outcome.value][position.turn]
    assert zs.Certificate.open(tmp_path / "proof").result == expected


@pytest.mark.parametrize("rules", SMALL, ids=spec_of)
def test_a_symmetry_keeps_the_outcome(rules):
    board, worths = board_of(rules), dict(every_position(rules))
    for (known, worth), symmetry in product(worths.items(), range(len(board.symmetries))):
        assert worths[board.image(known, symmetry)] == worth


@pytest.mark.parametrize("rules", SMALL, ids=spec_of)
def test_a_pairing_that_passes_secures_its_goal(rules):
    board, passed = board_of(rules), set()
    cells = [1 << bit for bit in verify.members(board.cells)]
    for known, worth in every_position(rules):
        threats = [cell for cell in cells if board.completes(cell, known.stones)]
        choices = [[0, *(cell for cell in threats if cell & column)] for column in board.columns]
        for cuts, must_win in product(map(sum, product(*choices)), (False, True)):
            try:
                verify.check_pairing(board, must_win, known, cuts)
            except verify.ProofError:
                continue
            assert worth >= must_win
            passed.add((bool(cuts), must_win))
    assert passed >= {(False, False), (True, True)}


@pytest.mark.parametrize("rules", SMALL, ids=spec_of)
def test_no_step_that_is_false_passes_however_it_was_changed(rules, tmp_path):
    rng, refused = random.Random(rules.spec), 0
    for opening in (), (0,), (0, 1), (0, 0, 1):
        true = lines_of(sample(rules, opening).position, tmp_path)
        for _ in range(60):
            lines, row = true.copy(), rng.randrange(3, len(true) - 1)
            places = [i for i, letter in enumerate(lines[row]) if i > 4 and letter not in " :"]
            place = rng.choice(places)
            letter = rng.choice(["", *"0011223345678acef"])
            lines[row] = lines[row][:place] + letter + lines[row][place + 1 :]
            try:
                checked = verify.check_text(iter(lines))
            except verify.ProofError:
                refused += 1
                continue
            for proof in checked.proofs:
                assert all(is_true(rules, step, proof.must_win) for step in proof.steps)
    assert refused > 100


@pytest.fixture(scope="module")
def proofs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proofs")
    return {
        size: lines_of(zs.game(f"connect4:{size}").position(), folder) for size in ("6x4", "4x4")
    }


def changing_last(kind, change):
    def forge(lines):
        row = max(i for i, line in enumerate(lines) if line.startswith(kind))
        return [*lines[:row], " ".join(change(lines[row].split())), *lines[row + 1 :]]

    return forge


def replacing(old, new):
    return lambda lines: [line.replace(old, new) for line in lines]


def other_column(words):
    return [*words[:-1], f"{(int(words[-1][0]) + 1) % 6}{words[-1][1:]}"]


FORGERIES = {
    "a changed move": ("6x4", changing_last("step", other_column), "does not fit"),
    "the other winner": ("6x4", replacing("goal O", "goal X"), "names no column"),
    "a win for a draw": ("4x4", replacing("X draw", "X win"), "may be drawn"),
    "another line length": ("6x4", replacing("6 4 4 flat", "6 4 3 flat"), "line 5"),
    "a cylinder": ("6x4", replacing("flat", "cylinder"), "line 5"),
    "another position": (
        "6x4",
        changing_last("position", lambda words: [words[0], words[1][:-6] + "XO...."]),
        "does not fit",
    ),
    "fewer closed lines": (
        "4x4",
        changing_last("pair", lambda words: [*words[:3], "0", words[4]]),
        "rival may complete",
    ),
    "more closed lines": (
        "6x4",
        changing_last("step", lambda words: [*words[:3], "1", *words[4:]]),
        "does not fit",
    ),
    "a missing reply": ("6x4", changing_last("step", lambda words: words[:-1]), "6 replies"),
    "a step that rests on itself": (
        "6x4",
        changing_last("step", lambda words: [*words[:-1], words[-1][0] + ":0"]),
        "earlier step",
    ),
    "a step that rests on a later one": (
        "6x4",
        changing_last("step", lambda words: [*words[:-1], words[-1][0] + ":-1"]),
        "malformed",
    ),
    "a win that is none": (
        "6x4",
        changing_last("step", lambda words: [*words[:-1], words[-1][0]]),
        "neither wins",
    ),
    "a missing step": ("6x4", lambda lines: lines[:9] + lines[10:], "line"),
    "no steps": ("6x4", lambda lines: lines[:4] + lines[-2:], "earlier step"),
    "no proof": ("6x4", lambda lines: [*lines[:3], "end"], "no proof"),
    "one proof twice": ("6x4", lambda lines: lines[:-1] + lines[3:], "already"),
    "no end": ("6x4", lambda lines: lines[:-1], "stops short"),
    "more after the end": ("6x4", lambda lines: [*lines, "end"], "after the end"),
    "a later version": ("6x4", replacing("certificate 1", "certificate 2"), "only version 1"),
    "a vast board": ("6x4", replacing("game 6 4", "game 999999 999999"), "too large"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_with_a_right_checksum_is_refused(name, proofs, tmp_path):
    size, forge, cause = FORGERIES[name]
    with pytest.raises(zs.InvalidFileError, match=f"proves nothing: .*{cause}"):
        zs.Certificate.open(packed(forge(proofs[size]), tmp_path))


def test_half_the_proof_of_a_draw_is_not_called_a_draw(proofs, tmp_path):
    lines = proofs["4x4"]
    half = [*lines[: lines.index("goal O draw")], "end"]
    assert zs.Certificate.open(packed(half, tmp_path)).result == "X does not lose"


def test_a_damaged_file_is_refused(proofs, tmp_path):
    whole = packed(proofs["4x4"], tmp_path).read_bytes()
    flipped = whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]
    for data in whole[:-9], flipped, b"4453\n", b"\x1f\x8b":
        (tmp_path / "damaged").write_bytes(data)
        with pytest.raises(zs.InvalidFileError, match="damaged, or is no certificate"):
            zs.Certificate.open(tmp_path / "damaged")


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_TEXT", "more than 10 bytes"), ("MAX_STEPS", "more than 10 steps"), ("MAX_LINE", "long")],
)
def test_an_oversized_file_is_refused(limit, cause, proofs, tmp_path, monkeypatch):
    monkeypatch.setattr(verify, limit, 10)
    with pytest.raises(zs.InvalidFileError, match=cause):
        zs.Certificate.open(packed(proofs["4x4"], tmp_path))


@pytest.mark.parametrize(("limit", "unit"), [("MAX_TEXT", "bytes"), ("MAX_STEPS", "steps")])
def test_no_file_is_written_that_the_checker_would_refuse(limit, unit, tmp_path, monkeypatch):
    start, path = zs.game("connect4:6x4").position(), tmp_path / "proof"
    zs.Certificate.write(start, path)
    text = gzip.decompress(path.read_bytes())
    path.unlink()
    monkeypatch.setattr(verify, limit, (len(text) if unit == "bytes" else text.count(b"\n")) - 1)
    with pytest.raises(zs.TooLargeError, match=unit):
        zs.Certificate.write(start, path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("spec", ["connect4:4x4", "connect4:6x4", "connect4:4x4,cylinder"])
def test_a_player_that_follows_a_certificate_gets_its_outcome(spec, tmp_path):
    start, rng = zs.game(spec).position(), random.Random(spec)
    zs.Certificate.write(start, tmp_path / "proof")
    strategy = zs.Certificate.open(tmp_path / "proof")
    is_win = strategy.result == "O wins"
    for side in [1] * 30 if is_win else [0, 1] * 15:
        position = start
        while not position.is_over:
            if position.turn == side:
                position = position.play(strategy.choose(position))
            else:
                children = [position.play(move) for move in position.legal_moves()]
                lasting = [each for each in children if zs.solve(each).plies_to_end != 1]
                position = rng.choice(lasting or children)
        assert position.winner in ([side] if is_win else [side, None])
    if is_win:
        with pytest.raises(Resignation):
            strategy.choose(start)


def test_the_checker_runs_alone_and_imports_only_the_standard_library(proofs, tmp_path):
    alone = Path(shutil.copy(verify.__file__, tmp_path))
    nodes = list(ast.walk(ast.parse(alone.read_text(encoding="utf-8"))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {node.names[0].name for node in nodes if isinstance(node, ast.Import)}
    assert {name.split(".")[0] for name in modules} <= sys.stdlib_module_names
    for lines, code, words in (proofs["6x4"], 0, "O wins"), (proofs["6x4"][:-1], 1, "stops short"):
        arguments = [sys.executable, "-I", "-S", alone, packed(lines, tmp_path)]
        run = subprocess.run(arguments, capture_output=True, text=True, check=False)
        assert (run.returncode, words in run.stdout + run.stderr) == (code, True)


def test_the_commands_write_and_check_a_certificate(tmp_path):
    path = tmp_path / "6x4.zscert"
    assert "O wins" in command("solve", "connect4:6x4", "--certificate", path).out
    said = "6x4 board, 4 in a row, from the empty board: O wins\n"
    assert command("verify", path) == (0, said, "")
    assert json.loads(command("verify", path, "--json").out)["result"] == "O wins"
    path.write_bytes(path.read_bytes()[:-1])
    for file in path, tmp_path / "missing", tmp_path:
        code, out, err = command("verify", file)
        assert (code, out, file.name in err) == (1, "", True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["tictactoe"], "for Connect Four"),
        (["connect4", "1212121"], "game is over"),
        (["connect4", "--all-moves"], "one outcome"),
        (["connect4", "--no-book", "--time-ms", 20], "not solved"),
    ],
)
def test_a_certificate_that_cannot_be_made_leaves_the_file_as_it_was(words, cause, tmp_path):
    (tmp_path / "proof").write_text("mine")
    code, _, err = command("solve", *words, "--certificate", tmp_path / "proof")
    assert (code != 0, cause in err) == (True, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
