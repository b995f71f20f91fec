"""Databases of Tic-Tac-Two."""

include "games/tictactwo/index.pxi"
include "search/retrograde.pxi"
include "search/retrograde_cycles.pxi"
include "search/numbering.pxi"
