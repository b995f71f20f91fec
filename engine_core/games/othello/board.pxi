# Othello's bitboards: which cells can be played, and which discs a move turns over.
#
#     0  1  2  3  4  5  6  7      A byte a row, a1 first. A smaller board lies in the middle, so
#     8  9 10 11 12 13 14 15      that it has the same symmetries. The cells around it belong to
#     .  .  .  .  .  .  .  .      neither player and are never empty, so they end a line just as
#    56 57 58 59 60 61 62 63      the edge does.

from base.axes cimport (
    AXIS_BLOCKS, AXIS_INTERIORS, AXIS_STEPS, Axes, load_axes, on_axes, unite_axes, where_any
)
from base.bits cimport count_bits
from base.types cimport Value, uint64_t

ctypedef uint64_t Board

# The cells in line with one cell, on each axis: those with higher bits, and those with lower.
cdef struct Rays:
    Board rising[4]
    Board falling[4]

cdef Rays RAYS[64]


cdef inline Board bit(int cell) noexcept nogil:
    return <Board>1 << cell


cdef void trace_rays() noexcept nogil:
    cdef int cell, other, axis, down, across
    for cell in range(64):
        for other in range(cell + 1, 64):
            down, across = other // 8 - cell // 8, other % 8 - cell % 8
            if down == 0 or across == 0 or abs(across) == down:
                axis = 0 if down == 0 else 1 if across < 0 else 2 if across == 0 else 3
                RAYS[cell].rising[axis] |= bit(other)
                RAYS[other].falling[axis] |= bit(cell)


trace_rays()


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


cdef inline Board flipped_discs(Board us, Board them, int cell) noexcept nogil:
    """The discs that a move on this empty cell turns over. The move is legal if there are any."""
    cdef Axes step, ray, stops, run, flips = on_axes(0)
    cdef int block
    for block in range(AXIS_BLOCKS):
        # A run ends at the nearest cell of its ray that is not theirs, and counts if that is ours.
        # On a rising ray that is the lowest such bit, which a subtraction finds.
        ray = load_axes(RAYS[cell].rising, block)
        stops = ray & ~on_axes(them)
        run = (stops ^ (stops - 1)) & ray
        flips |= where_any(run & on_axes(us), run)

        # On a falling ray it is the highest, so smear the stops over all that lies past them.
        step = load_axes(AXIS_STEPS, block)
        ray = load_axes(RAYS[cell].falling, block)
        stops = (ray & ~on_axes(them)) >> step
        stops |= stops >> step
        stops |= stops >> (step << 1)
        stops |= stops >> (step << 2)
        run = ray & ~stops
        flips |= where_any(run & on_axes(us), run)
    return unite_axes(flips) & them


cdef inline Value final_margin(Board us, Board them, int area) noexcept nogil:
    """The difference in discs of a finished game, with the empty cells going to the winner."""
    cdef int ours = count_bits(us), theirs = count_bits(them)
    return area - 2 * theirs if ours > theirs else 2 * ours - area if ours < theirs else 0
