# builds: portable avx2 avx512bw avx512
# distutils: define_macros=ZS_WIDE_BOARD=1 ZS_SET_WORDS=4
"""Connect Four on flat boards up to 8x15, with at most 128 pairs of lines."""

cdef enum:
    COLUMN_BYTES = 2

include "games/connect4/layout_bytes.pxi"
include "modules/connect4.pxi"
