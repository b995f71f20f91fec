# builds: portable avx2 avx512bw avx512
"""Connect Four and its variants on any board that fits 64 bits."""

include "games/connect4/layout_packed.pxi"
include "modules/connect4.pxi"
