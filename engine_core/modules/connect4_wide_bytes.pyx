# builds: portable avx2 avx512bw avx512
# distutils: define_macros=ZS_WIDE_BOARD=1 ZS_SET_WORDS=4
"""Connect Four on flat boards up to 15x7."""

cdef enum:
    COLUMN_BYTES = 1

include "games/connect4/layout_bytes.pxi"
include "modules/connect4.pxi"
