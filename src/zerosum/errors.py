"""The exceptions that zerosum raises."""


class InvalidGameError(ValueError):
    """A game's spec or parameters name no game that zerosum can play."""


class InvalidPositionError(ValueError):
    """A text or an array describes no position that the rules allow."""


class IllegalMoveError(ValueError):
    """A move is malformed, or the rules forbid it in this position."""


class TooLargeError(MemoryError, ValueError):
    """A table or a job needs more memory than this machine has."""
