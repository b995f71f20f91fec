# Connect Four and both its searches. A module includes its layout first.

include "games/connect4/game.pxi"
include "search/kernel.pxi"
include "search/prover/defaults/begin_proof.pxi"
include "search/prover/defaults/table_bounds.pxi"
include "search/prover/prover.pxi"
include "search/prover/second_opinion.pxi"
