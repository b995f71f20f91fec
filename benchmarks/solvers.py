"""Connect Four solvers behind one interface: `solve(positions)` returns values and seconds.

Each starts every position from an empty table, without a book. Loading, reading a position and
clearing a table are left out of the time.
"""

import importlib
import os
import pty
import select
import shlex
import signal
import statistics
import subprocess
import tempfile
import time
import tty
from contextlib import suppress
from pathlib import Path

import zerosum as zs


class PeerError(Exception):
    """A solver is missing, cannot do this work, or has failed."""


class Solver:
    name = ""
    weak = False  # Whether it finds only the sign of a value.
    most_empty_cells = None  # For a solver that could not finish from further out.

    def prepare(self, position):
        """Return a function without arguments that solves the position."""
        raise NotImplementedError

    def solve(self, positions):
        values, seconds = [], 0.0
        for position in positions:
            work = self.prepare(position)
            started = time.perf_counter()
            values.append(work())
            seconds += time.perf_counter() - started
        return values, seconds

    def close(self):
        pass


class Zerosum(Solver):
    name = "zerosum"

    def __init__(self, **settings):
        self.engine = zs.Engine(book=False, **settings)
        self.nodes = 0

    def prepare(self, position):
        def work():
            solution = self.engine.solve(position)
            self.nodes += solution.nodes
            return solution.value

        self.engine.clear()
        return work


class BitBully(Solver):
    name = "BitBully"

    def __init__(self, game):
        require_standard_board(game)
        self.module = load("bitbully", "bitbully")
        self.solver = self.module.BitBully(opening_book=None)

    def prepare(self, position):
        board = self.module.Board(columns(position))
        self.solver.reset_transposition_table()
        return lambda: self.solver.mtdf(board)


class EasyAI(Solver):
    """Its Negamax on its own Connect Four, to the end of the game."""

    name = "easyAI"
    weak = True
    most_empty_cells = 12

    def __init__(self, game):
        require_standard_board(game)
        self.negamax = load("easyAI", "easyAI==2.0.12").Negamax
        self.rules = load("easyAI.games", "easyAI==2.0.12").ConnectFour

    def prepare(self, position):
        state = self.rules([None, None])
        for column in columns(position):
            state.play_move(column)
        search = self.negamax(empty_cells(position))

        def work():
            search(state)
            return search.alpha

        return work


class OpenSpiel(Solver):
    """Its Python alpha-beta on its compiled Connect Four, to the end of the game."""

    name = "OpenSpiel"
    weak = True
    most_empty_cells = 16

    def __init__(self, game):
        require_standard_board(game)
        self.rules = load("pyspiel", "open-spiel").load_game("connect_four")
        self.minimax = load("open_spiel.python.algorithms.minimax", "open-spiel")

    def prepare(self, position):
        state = self.rules.new_initial_state()
        for column in columns(position):
            state.apply_action(column)
        return lambda: self.minimax.alpha_beta_search(self.rules, state, maximum_depth=42)[0]


class Command(Solver):
    """A program that reads a move string a line and prints `moves value`.

    It is started once and timed from outside. Whatever a line costs it besides solving, such as
    clearing its table, is measured on a position that is won at once, and taken off its time.
    """

    IDLE_SAMPLES = 3

    def __init__(self, game, command, timeout_s):
        words = shlex.split(command)
        self.name = Path(words[0]).name if words else repr(command)
        self.timeout_s = timeout_s
        self.idle_s = []
        self.trivial = trivial_position(game)
        self.unread = b""
        self.complaints = tempfile.TemporaryFile()  # noqa: SIM115 (closed in `close`)
        # Programs hold back what they write to a pipe, but not what they write to a terminal.
        self.answers, terminal = pty.openpty()
        tty.setraw(terminal)
        try:
            self.process = subprocess.Popen(
                words or [""],
                stdin=subprocess.PIPE,
                stdout=terminal,
                stderr=self.complaints,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            os.close(self.answers)
            self.complaints.close()
            raise PeerError(f"cannot be started: {error.strerror}") from None
        finally:
            os.close(terminal)

    def solve(self, positions):
        # The first line takes the start-up. Those after it run back to back, so each holds one
        # clearing, whether the program clears before it solves or after it answers.
        self.ask(self.trivial)
        answers = [self.ask(position.text) for position in positions]
        idle_s = statistics.fmean(self.ask(self.trivial)[1] for _ in range(self.IDLE_SAMPLES))
        self.idle_s.append(idle_s)
        return [value for value, _ in answers], sum(seconds - idle_s for _, seconds in answers)

    def ask(self, moves):
        started = time.perf_counter()
        with suppress(BrokenPipeError):  # Reading says more about why.
            self.process.stdin.write(f"{moves}\n".encode())
        line = self.read_line(moves, started + self.timeout_s)
        seconds = time.perf_counter() - started
        fields = line.split()
        try:
            if moves and fields.pop(0) != moves:
                raise ValueError
            return int(fields[0]), seconds
        except (ValueError, IndexError):
            raise PeerError(f"answered {moves!r} with {line[:200]!r}") from None

    def read_line(self, moves, deadline):
        while b"\n" not in self.unread:
            seconds_left = deadline - time.perf_counter()
            if seconds_left <= 0 or not select.select([self.answers], [], [], seconds_left)[0]:
                raise PeerError(f"gave no answer to {moves!r} in {self.timeout_s:g} s")
            chunk = b""
            with suppress(OSError):  # How Linux tells that the other end has closed.
                chunk = os.read(self.answers, 4096)
            if not chunk:
                self.complaints.seek(0)
                last_words = self.complaints.read()[-200:].decode(errors="replace").strip()
                raise PeerError(f"ended without an answer to {moves!r}: {last_words!r}")
            self.unread += chunk
        line, self.unread = self.unread.split(b"\n", 1)
        return line.decode(errors="replace")

    def close(self):
        self.process.stdin.close()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.answers)
        self.complaints.close()


def load(module, package):
    try:
        return importlib.import_module(module)
    except ImportError:
        raise PeerError(f"is not installed (pip install {package})") from None


def require_standard_board(game):
    if game != zs.ConnectFour():
        raise PeerError("plays only on 7x6")


def trivial_position(game):
    """The moves to a position where the first player wins at once: up a column, or along a row."""
    if game.height >= game.connect:
        return "12" * (game.connect - 1)
    return "".join(2 * str(column) for column in range(1, game.connect))


def columns(position):
    return [int(name, 36) - 1 for name in position.text]


def empty_cells(position):
    return position.game.width * position.game.height - position.ply
