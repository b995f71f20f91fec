# builds: portable avx2 avx512bw avx512
"""Connect Four on flat boards up to 8x7."""

cdef enum:
    COLUMN_BYTES = 1

include "games/connect4/layout_bytes.pxi"
include "games/connect4/game.pxi"
include "search/kernel.pxi"
include "search/prover/defaults/begin_proof.pxi"
include "search/prover/defaults/table_bounds.pxi"
include "search/prover/prover.pxi"
include "search/prover/second_opinion.pxi"
