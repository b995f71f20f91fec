# builds: portable avx2 avx512bw
"""Gomoku, and m,n,k games on boards of more than 64 cells."""

include "games/gomoku/shapes.pxi"
include "games/gomoku/network.pxi"
include "games/gomoku/board.pxi"
include "games/gomoku/rules.pxi"
include "games/gomoku/threats.pxi"
include "games/gomoku/heuristics.pxi"
include "search/kernel.pxi"

foresee_key = key_after
TABLE_BYTES = sizeof(Tables)
