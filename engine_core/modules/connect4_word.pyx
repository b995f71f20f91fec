# builds: portable avx2 avx512bw avx512
"""Connect Four and its variants on any board that fits 64 bits."""

include "games/connect4/layout_packed.pxi"
include "games/connect4/game.pxi"
include "search/kernel.pxi"
include "search/prover.pxi"
include "search/foresight.pxi"
include "modules/connect4_study.pxi"

quick_end_nodes = nodes_for_quick_ends
