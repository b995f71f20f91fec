# builds: portable avx2 avx512bw avx512
# distutils: define_macros=ZS_WIDE_BOARD=1 ZS_SET_WORDS=8
"""Connect Four and its variants on any board that fits 128 bits."""

include "games/connect4/layout_packed.pxi"
include "modules/connect4.pxi"
