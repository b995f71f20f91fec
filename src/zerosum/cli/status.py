"""A line on stderr that says what a long verb is doing."""

from __future__ import annotations

import sys


class Status:
    """In a terminal each text replaces the last, and the end of the block wipes it."""

    def __init__(self, shown: bool) -> None:
        self._shown = shown

    def show(self, text: str) -> None:
        if self._shown and sys.stderr.isatty():
            print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
        elif self._shown and text:
            print(text, file=sys.stderr, flush=True)

    def __enter__(self) -> Status:
        return self

    def __exit__(self, *_: object) -> None:
        self.show("")
