import numpy as np
from numpy.typing import NDArray

class LineScreen:
    """Tests boards of a game won by a line. Arrays must be contiguous. It serves one thread."""

    def __init__(
        self, width: int, height: int, has_gravity: bool, lines: NDArray[np.int16]
    ) -> None: ...
    def boards(self, records: NDArray[np.uint8], passed: NDArray[np.bool_]) -> None:
        """Clear `passed` where a record may be invalid. A side to move of 255 is filled in."""
    def move_strings(
        self,
        columns: bytes,
        lengths: NDArray[np.int64],
        records: NDArray[np.uint8],
        passed: NDArray[np.bool_],
    ) -> None:
        """Play runs of columns into zeroed records, and set `passed` where all moves are legal."""
