"""One 8x8 bitboard for each of the four axes through a cell: across, down and the diagonals.

With AVX2 the four lie side by side in one register, and otherwise each is a plain integer. Code
that loops over `range(AXIS_BLOCKS)` serves both. Axes take C's bitwise operators, + and -, and
shifts by other Axes.
"""

from libc.stdint cimport uint64_t


cdef extern from "base/axes.h" nogil:
    ctypedef unsigned long long Axes "zs_axes"
    enum: AXIS_BLOCKS "ZS_AXIS_BLOCKS"

    const uint64_t FIRST_COLUMN "zs_first_column"
    const uint64_t AXIS_STEPS "zs_axis_steps" [4]          # the bits from a cell to the next
    const uint64_t AXIS_INTERIORS "zs_axis_interiors" [4]  # cells with a neighbour on each side

    Axes on_axes "zs_on_axes" (uint64_t cells)  # the same on every axis
    Axes load_axes "zs_load_axes" (const uint64_t* four, int block)
    uint64_t unite_axes "zs_unite_axes" (Axes x)
