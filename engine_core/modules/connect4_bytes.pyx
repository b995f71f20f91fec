# builds: portable avx2 avx512bw avx512
"""Connect Four on flat boards up to 8x7."""

cdef enum:
    COLUMN_BYTES = 1

include "games/connect4/layout_bytes.pxi"
include "modules/connect4.pxi"
