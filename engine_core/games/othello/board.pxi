# Othello's bitboards: which cells can be played, and who has won.
#
#     0  1  2  3  4  5  6  7      A byte a row, a1 first. A smaller board lies in the middle, so
#     8  9 10 11 12 13 14 15      that it has the same symmetries. The cells around it belong to
#     .  .  .  .  .  .  .  .      neither player and are never empty, so they end a line just as
#    56 57 58 59 60 61 62 63      the edge does.

from base.axes cimport (
    AXIS_BLOCKS, AXIS_INTERIORS, AXIS_STEPS, Axes, load_axes, on_axes, unite_axes
)
from base.bits cimport count_bits
from base.lanes cimport Board
from base.types cimport Value


cdef inline Board bit(int cell) noexcept nogil:
    return <Board>1 << cell


cdef inline Board touching(Board cells) noexcept nogil:
    """The cells that have one of these as a neighbour."""
    cdef Board sideways = (
        (cells << 1 & 0xFEFEFEFEFEFEFEFEULL) | (cells >> 1 & 0x7F7F7F7F7F7F7F7FULL)
    )
    return sideways | (cells | sideways) << 8 | (cells | sideways) >> 8


cdef inline Board playable_cells(Board us, Board them, Board empty) noexcept nogil:
    """The empty cells just past a run of their discs that starts beside one of ours."""
    cdef Axes step, inner, pairs, rising, falling, ends = on_axes(0)
    cdef int block
    for block in range(AXIS_BLOCKS):
        step = load_axes(AXIS_STEPS, block)
        inner = on_axes(them) & load_axes(AXIS_INTERIORS, block)  # so no run wraps round an edge
        # A run has at most six discs: two single steps, then two double ones.
        rising = inner & (on_axes(us) << step)
        falling = inner & (on_axes(us) >> step)
        rising |= inner & (rising << step)
        falling |= inner & (falling >> step)
        pairs = inner & (inner << step)
        rising |= pairs & (rising << (step + step))
        rising |= pairs & (rising << (step + step))
        pairs >>= step
        falling |= pairs & (falling >> (step + step))
        falling |= pairs & (falling >> (step + step))
        ends |= (rising << step) | (falling >> step)
    return unite_axes(ends) & empty


cdef inline Value final_margin(Board us, Board them, int area) noexcept nogil:
    """The difference in discs of a finished game, with the empty cells going to the winner."""
    cdef int ours = count_bits(us), theirs = count_bits(them)
    return area - 2 * theirs if ours > theirs else 2 * ours - area if ours < theirs else 0
