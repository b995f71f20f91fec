# builds: portable avx2 avx512bw avx512
# distutils: define_macros=ZS_WIDE_BOARD=1 ZS_SET_WORDS=4
"""Connect Four on flat boards up to 15x7."""

cdef enum:
    COLUMN_BYTES = 1

include "games/connect4/layout_bytes.pxi"
include "games/connect4/game.pxi"
include "search/kernel.pxi"
include "search/prover/defaults/begin_proof.pxi"
include "search/prover/defaults/table_bounds.pxi"
include "search/prover/prover.pxi"
include "search/prover/second_opinion.pxi"
