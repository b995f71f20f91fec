# Discs that can never be turned over, and the bound on the value that they give.
#
# A disc is turned over along an axis, by a move on its line, in a run that the mover encloses. It
# is safe on that axis if the line is full, if it ends the line, or if a neighbour on the line is a
# stable disc of its own colour, which the run would have to include. Safe on all four is stable.

from base.axes cimport AXIS_BLOCKS, AXIS_STEPS, Axes, load_axes, on_axes, unite_axes
from base.bits cimport count_bits
from base.types cimport Value


cdef inline Axes open_lines(Board empty, Axes step, Axes inner) noexcept nogil:
    """Among the inner cells, those whose line has an empty cell."""
    cdef Axes rising = on_axes(empty), falling = rising
    cdef Axes rising_path = inner, falling_path = inner
    cdef int _
    for _ in range(3):
        rising |= rising_path & (rising << step)
        falling |= falling_path & (falling >> step)
        rising_path &= rising_path << step
        falling_path &= falling_path >> step
        step += step
    return (rising | falling) & inner


cdef inline Board stable_discs(const Game* game, Board discs, Board empty) noexcept nogil:
    cdef Axes exposed[AXIS_BLOCKS]
    cdef Axes step, unsafe
    cdef Board before, stable = 0
    cdef int block
    for block in range(AXIS_BLOCKS):
        exposed[block] = open_lines(
            empty, load_axes(AXIS_STEPS, block), load_axes(game.interiors, block)
        )
    while True:
        unsafe = on_axes(0)
        for block in range(AXIS_BLOCKS):
            step = load_axes(AXIS_STEPS, block)
            unsafe |= exposed[block] & ~(on_axes(stable) << step | on_axes(stable) >> step)
        before, stable = stable, discs & ~unite_axes(unsafe)
        if stable == before:
            return stable


cdef inline Value stability_bound(
    const Game* game, Board them, Board empty, Value beta
) noexcept nogil:
    """An upper bound for the side to move: at best it ends with all but their stable discs."""
    # Finding them is a waste unless they have enough discs, and some to spare.
    if not game.game_bounds or game.area - 2 * count_bits(them) + 2 * count_bits(empty) >= beta:
        return game.area
    return game.area - 2 * count_bits(stable_discs(game, them, empty))
