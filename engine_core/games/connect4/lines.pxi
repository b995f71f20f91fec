# Lines of stones, found for a whole board at once by shifting it along each direction.
#
# A *threat* is an empty cell that would complete a line. A line is *open* for a player while the
# other has no stone in it.

from base.lanes cimport Board, Lanes, first_lane, splat

cdef enum:
    MAX_CONNECT = 6


cdef inline Lanes completing_cells(const Game* game, Lanes stones) noexcept nogil:
    """The cells, taken or not, that would complete a line. Spare bits may be set too."""
    if not is_plain(game):
        return any_completing_cells(game, stones)
    return (
        (stones << 1) & (stones << 2) & (stones << 3)
        | completing_four(stones, stride(game))
        | completing_four(stones, stride(game) - 1)
        | completing_four(stones, stride(game) + 1)
    )


cdef inline Board threats_of(const Game* game, Board stones, Board empty) noexcept nogil:
    return first_lane(completing_cells(game, splat(stones))) & empty


cdef inline Lanes line_starts(const Game* game, Lanes cells) noexcept nogil:
    """One end of each line that lies wholly within the cells."""
    if not is_plain(game):
        return any_cells_in_lines(game, cells)
    return (
        four_starts(cells, 1)
        | four_starts(cells, stride(game))
        | four_starts(cells, stride(game) - 1)
        | four_starts(cells, stride(game) + 1)
    )


cdef inline Lanes cells_in_lines(const Game* game, Lanes cells) noexcept nogil:
    """Every cell of each line that lies wholly within the cells."""
    if not is_plain(game):
        return any_cells_in_lines(game, cells)
    return (
        cells_in_fours(cells, 1)
        | cells_in_fours(cells, stride(game))
        | cells_in_fours(cells, stride(game) - 1)
        | cells_in_fours(cells, stride(game) + 1)
    )


# Four in a row on a flat board, in the direction whose cells are `step` bits apart.

cdef inline Lanes completing_four(Lanes stones, int step) noexcept nogil:
    cdef Lanes before = stones << step, after = stones >> step
    return (
        before & (stones << 2 * step) & ((stones << 3 * step) | after)
        | after & (stones >> 2 * step) & ((stones >> 3 * step) | before)
    )


cdef inline Lanes four_starts(Lanes cells, int step) noexcept nogil:
    cdef Lanes pairs = cells & (cells >> step)
    return pairs & (pairs >> 2 * step)


cdef inline Lanes holding_two(Lanes stones, int step) noexcept nogil:
    """The starts of the lines that hold two of the stones or more."""
    cdef Lanes both = stones & stones >> step, either = stones | stones >> step
    return both | both >> 2 * step | either & either >> 2 * step


cdef inline Lanes cells_in_fours(Lanes cells, int step) noexcept nogil:
    return spread_four(four_starts(cells, step), step)


cdef inline Lanes spread_four(Lanes starts, int step) noexcept nogil:
    cdef Lanes pairs = starts | (starts << step)
    return pairs | (pairs << 2 * step)


# Any length of line, flat or round a cylinder, one cell at a time.

cdef inline int step_of(const Game* game, int direction) noexcept nogil:
    return 1 if direction == 0 else game.stride + direction - 2


cdef inline Lanes forward(const Game* game, Lanes cells, int step) noexcept nogil:
    cdef Lanes moved = cells << step
    if game.cylinder:
        moved |= cells >> (game.width * game.stride - step)
    return moved & splat(game.cells)


cdef inline Lanes backward(const Game* game, Lanes cells, int step) noexcept nogil:
    cdef Lanes moved = cells >> step
    if game.cylinder:
        moved |= cells << (game.width * game.stride - step)
    return moved & splat(game.cells)


cdef Lanes any_completing_cells(const Game* game, Lanes stones) noexcept nogil:
    cdef Lanes follows[MAX_CONNECT]  # follows[n]: the cells that come after n stones
    cdef Lanes precedes, found = splat(0)
    cdef int direction, step, n
    follows[0] = splat(game.cells)
    for direction in range(game.directions):
        step = step_of(game, direction)
        for n in range(1, game.connect):
            follows[n] = forward(game, follows[n - 1] & stones, step)
        precedes = splat(game.cells)
        for n in range(game.connect):
            found |= precedes & follows[game.connect - 1 - n]
            precedes = backward(game, precedes & stones, step)
    return found


cdef Lanes any_cells_in_lines(const Game* game, Lanes cells) noexcept nogil:
    cdef Lanes run, found = splat(0)
    cdef int direction, step, _
    for direction in range(game.directions):
        step = step_of(game, direction)
        run = cells
        for _ in range(1, game.connect):
            run = cells & backward(game, run, step)
        for _ in range(1, game.connect):
            run |= forward(game, run, step)
        found |= run
    return found
