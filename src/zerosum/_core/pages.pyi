import numpy as np
from numpy.typing import NDArray

SEGMENT_SLOTS: int
MIN_SEGMENT_SIZE: int

def pack(codes: NDArray[np.uint8]) -> bytes:
    """Pack the codes of one whole segment."""

def unpack(segment: NDArray[np.uint8]) -> bytearray | None:
    """Return the codes of a segment, or None if it is malformed."""

def read(
    data: NDArray[np.uint8],
    bounds: NDArray[np.uint64],
    slots: NDArray[np.uint64],
    codes: NDArray[np.uint8],
) -> bool:
    """Fill `codes` for the slots, and return False if a page is malformed.

    Segment i is `data[bounds[i]:bounds[i + 1]]`, and has at least MIN_SEGMENT_SIZE bytes.
    """
