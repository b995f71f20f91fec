"""The loop that all protocols share: a line comes in, and its reply goes out at once."""

from __future__ import annotations

import codecs
import io
import re
from typing import BinaryIO, Protocol

from zerosum.games.notation import quoted

# A byte-order mark can come in mid-stream, from files that were joined.
_UNSEEN = re.compile(r"[\ufeff\x00-\x08\x0e-\x1b\x7f]")
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,19}")


class Server(Protocol):
    finished: bool

    def answer(self, line: str) -> str | None:
        """Return the reply to a line that has only single spaces, or None if it gets none."""


def serve(server: Server, source: io.BufferedReader, sink: BinaryIO) -> None:
    """Answer lines until the input ends or the server is told to stop."""
    is_utf16 = source.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    lines = io.TextIOWrapper(source, "utf-16" if is_utf16 else "utf-8", errors="replace")
    try:
        while not server.finished and (line := lines.readline()):
            reply = server.answer(" ".join(_UNSEEN.sub("", line).split()))
            if reply is not None:
                sink.write(f"{reply}\n".encode("ascii", "backslashreplace"))
                sink.flush()
    finally:
        lines.detach()  # The stream is the caller's to close.


def read_integer(word: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(word.strip()):
        raise ValueError(f"{quoted(word)} is not a whole number")
    return int(word)
