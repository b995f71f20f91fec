"""Making certificates."""

from __future__ import annotations

import gzip
import io
import os
from collections.abc import Callable
from typing import Any

from zerosum.batch.verbs import choose_engine
from zerosum.engine import Engine, Progress, Solution, proving
from zerosum.engine.call import Call
from zerosum.engine.progress import ProgressArgument, listening
from zerosum.engine.results import solution_of
from zerosum.engine.settings import check_position
from zerosum.errors import InvalidGameError, InvalidPositionError, TooLargeError
from zerosum.games import Position
from zerosum.games.model import trusted_position
from zerosum.knowledge import verify
from zerosum.knowledge.certificate import CertificateFile
from zerosum.support.arguments import amount
from zerosum.support.files import replacing

_STEPS_A_REPORT = 1000
_FRAME_LINES = 8  # At most so many lines are not steps.


class Certificate(CertificateFile):
    """A file that proves the outcome of a Connect Four position, and holds moves that secure it.

    It has the `game`, the `position` and the `result`.
    """

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], *, progress: ProgressArgument = None
    ) -> Certificate:
        """Check every step, without the engine. InvalidFileError names the first that fails."""
        with listening(progress) as listener:
            return cls.checked(
                path,
                lambda time_ms, share: listener and listener(Progress(0, time_ms, fraction=share)),
            )

    @staticmethod
    def write(
        position: Position,
        path: str | os.PathLike[str],
        *,
        time_ms: float | None = None,
        progress: ProgressArgument = None,
        engine: Engine | None = None,
        **settings: Any,
    ) -> Solution:
        """Find the outcome, as `solve(weak=True)` does, and write its proof.

        Other keywords are those of `Engine`. After an error or a stop, `path` is as it was.
        """
        check_position(position)
        if not position.game.has_certificates:
            raise InvalidGameError(
                f"certificates are for Connect Four under its usual rules, not for {position.game}"
            )
        if position.is_over:
            raise InvalidPositionError("the game is over, so there is nothing to prove")
        time_ms = None if time_ms is None else amount("time_ms", time_ms)
        engine = choose_engine(engine, settings if engine else {"threads": 1} | settings)
        with (
            replacing(path) as draft,
            draft.open("wb") as raw,
            gzip.GzipFile("", "wb", 6, raw, mtime=0) as packed,
            io.TextIOWrapper(packed, "ascii", newline="\n") as text,
        ):
            return engine.run(_certify, position, (text.write,), time_ms, None, progress, True)


def _certify(call: Call, position: Position, put: Callable[[str], object]) -> Solution:
    game, steps, size = position.game, 0, _FRAME_LINES * verify.MAX_LINE

    def good_move(record: bytes, must_win: bool) -> int:
        found = call.prove(trusted_position(game, record), must_win - 1, must_win, may_know=False)
        if found.move is None or found.lower < must_win:
            raise call.stopped(**outcome.as_values(position))
        return found.move

    def write(step: str) -> None:
        nonlocal steps, size
        put(step + "\n")
        if (steps := steps + 1) > verify.MAX_STEPS - _FRAME_LINES:
            raise TooLargeError(f"the proof has more than {verify.MAX_STEPS:,} steps")
        if (size := size + len(step) + 1) > verify.MAX_TEXT:
            raise TooLargeError(f"the proof unpacks to more than {verify.MAX_TEXT:,} bytes")
        if steps % _STEPS_A_REPORT == 0:
            call.report()
            if call.is_spent:
                raise call.stopped(**outcome.as_values(position))

    call.subject = position
    outcome = proving.prove(call, position, weak=True)
    if not outcome.shows_outcome:
        raise call.stopped(**outcome.as_values(position))
    call.threads = 1  # What is left is many small proofs.
    header, writer = game.certificate_writer(position.record, good_move, write)
    put(f"zerosum certificate {verify.VERSION}\n{header}\n")
    sign = (outcome.lower > 0) - (outcome.upper < 0)
    for is_for_mover in [sign > 0] if sign else [True, False]:
        claimant = game.player_names[position.turn if is_for_mover else 1 - position.turn]
        put(f"goal {claimant} {'win' if sign else 'draw'}\n")
        put(f"start {writer.prove(position.record, is_for_mover, sign != 0)}\n")
    put("end\n")
    line = [] if outcome.move is None else [outcome.move]
    return solution_of(position, outcome.lower, line, call.nodes, call.time_ms, weak=True)
