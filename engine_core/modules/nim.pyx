# builds: portable
"""Nim and subtraction games."""

include "games/nim/rules.pxi"
include "games/nim/heuristics.pxi"
include "search/kernel.pxi"
