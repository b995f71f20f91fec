# builds: portable avx2
"""Tic-Tac-Two."""

include "games/tictactwo/rules.pxi"
include "games/tictactwo/heuristics.pxi"
include "search/kernel.pxi"
