# builds: portable avx2
"""Nine Men's Morris."""

include "games/morris/board.pxi"
include "games/morris/rules.pxi"
include "games/morris/heuristics.pxi"
include "search/kernel.pxi"
