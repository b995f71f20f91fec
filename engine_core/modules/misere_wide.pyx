# builds: portable
# distutils: define_macros=ZS_WIDE_BOARD=1
"""Misère Connect Four on any board that fits 128 bits."""

include "games/connect4/layout_packed.pxi"
include "games/connect4/variants/misere.pxi"
include "search/negamax/cautious.pxi"
include "search/kernel.pxi"
include "search/prover/defaults/begin_proof.pxi"
include "search/prover/defaults/known_value.pxi"
include "search/prover/defaults/patterns.pxi"
include "search/prover/defaults/quick_end_nodes.pxi"
include "search/prover/defaults/table_bounds.pxi"
include "search/prover/defaults/habits.pxi"
include "search/prover/prover.pxi"
include "search/prover/defaults/second_opinion.pxi"
