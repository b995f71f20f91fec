# All the moves of a position at once, each in a lane of a vector register (base/lanes.pxd): what
# they turn over, and the replies that they leave. The prover orders its moves by those.

from base.lanes cimport Lanes, deal, is_zero, splat

cdef enum:
    ACROSS = 1
    DOWN_LEFT = 7
    DOWN = 8
    DOWN_RIGHT = 9

# The positions after some moves, each from the side of the player who replies.
cdef struct Siblings:
    Lanes moves
    Lanes us
    Lanes them
    Lanes playable


cdef inline Lanes shifted(Lanes cells, int step) noexcept nogil:
    return cells << step if step > 0 else cells >> -step


cdef inline Lanes run_from(Lanes starts, Lanes discs, int step) noexcept nogil:
    """The discs in an unbroken line from beside the starts: two single steps, then two double."""
    cdef Lanes pairs = discs & shifted(discs, step), run = discs & shifted(starts, step)
    run |= discs & shifted(run, step)
    run |= pairs & shifted(run, 2 * step)
    return run | pairs & shifted(run, 2 * step)


cdef inline Lanes flips_along(Lanes moves, Lanes us, Lanes them, int step) noexcept nogil:
    cdef Lanes rising = run_from(moves, them, step), falling = run_from(moves, them, -step)
    return rising & ~is_zero(rising << step & us) | falling & ~is_zero(falling >> step & us)


cdef inline Lanes ends_along(Lanes us, Lanes them, int step) noexcept nogil:
    return run_from(us, them, step) << step | run_from(us, them, -step) >> step


cdef inline Lanes flips_of(Lanes moves, Lanes us, Lanes them) noexcept nogil:
    """`flipped_discs` for each lane."""
    cdef Lanes inner = them & splat(AXIS_INTERIORS[0])  # so that no run wraps round an edge
    return (
        flips_along(moves, us, inner, ACROSS) | flips_along(moves, us, them, DOWN)
        | flips_along(moves, us, inner, DOWN_LEFT) | flips_along(moves, us, inner, DOWN_RIGHT)
    )


cdef inline Lanes playable_of(Lanes us, Lanes them, Lanes empty) noexcept nogil:
    """`playable_cells` for each lane."""
    cdef Lanes inner = them & splat(AXIS_INTERIORS[0])
    return empty & (
        ends_along(us, inner, ACROSS) | ends_along(us, them, DOWN)
        | ends_along(us, inner, DOWN_LEFT) | ends_along(us, inner, DOWN_RIGHT)
    )


cdef inline Siblings play_next(Board us, Board them, Board empty, Board* moves) noexcept nogil:
    """Take as many of the moves as there are lanes, and play them."""
    cdef Siblings after
    after.moves = deal(moves)
    cdef Lanes flips = flips_of(after.moves, splat(us), splat(them))
    after.us, after.them = splat(them) ^ flips, splat(us) ^ flips ^ after.moves
    after.playable = playable_of(after.us, after.them, splat(empty) ^ after.moves)
    return after
