# builds: portable avx2
"""Othello on boards of 4x4, 6x6 and 8x8."""

include "games/othello/board.pxi"
include "games/othello/rules.pxi"
include "games/othello/heuristics.pxi"
include "search/kernel.pxi"
