# builds: portable avx2 avx512
"""Othello on boards of 4x4, 6x6 and 8x8."""

include "games/othello/game.pxi"
include "search/kernel.pxi"
include "modules/othello_endings.pxi"
include "search/prover/defaults/patterns.pxi"
include "search/prover/defaults/quick_end_nodes.pxi"
include "search/prover/defaults/known_value.pxi"
include "search/prover/defaults/table_bounds.pxi"
include "search/prover/defaults/habits.pxi"
include "search/prover/prover.pxi"
include "search/prover/defaults/second_opinion.pxi"
