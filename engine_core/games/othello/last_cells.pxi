# The last few empty cells, where most of a proof's nodes lie. Here the table would cost more than
# it saves, and the fewer cells are left, the less is spent on the order of the moves.
#
# Each function has the prover's contract: a result >= beta is a lower bound on the value for the
# side to move, and any other is an upper bound. Each counts the positions that it makes.

from base.bits cimport count_bits, lowest_bit
from base.lanes cimport LANE_COUNT, counts, load_lanes, splat, store_lanes, store_numbers
from base.types cimport VALUE_LIMIT, Value, int64_t

cdef enum:
    LAST_CELLS = 9
    SORTED_CELLS = 6  # from here on, the moves that leave the fewest replies go first
    MOST_CELLS = 10   # that a caller may bring
    MOST_LANES = 16

cdef Board COUNTING[MOST_LANES]
COUNTING[:] = list(range(MOST_LANES))
cdef Board QUADRANTS[4]
QUADRANTS[:] = [0x0F0F0F0FULL, 0xF0F0F0F0ULL, 0x0F0F0F0F00000000ULL, 0xF0F0F0F000000000ULL]


cdef inline Board quadrant_of(int cell) noexcept nogil:
    return QUADRANTS[(cell >> 4 & 2) | (cell >> 2 & 1)]


cdef inline Board odd_quadrants(Board empty) noexcept nogil:
    """Whoever moves first in a region of an odd number of empty cells tends to move last too."""
    cdef Board odd = 0
    cdef int i
    for i in range(4):
        odd |= QUADRANTS[i] & -<Board>(count_bits(empty & QUADRANTS[i]) & 1)
    return odd


cdef inline Board preferring(Board cells, Board preferred) noexcept nogil:
    return cells & preferred if cells & preferred != 0 else cells


cdef inline Value last_cell(const Game* game, Board us, Board them, int cell) noexcept nogil:
    """The exact value, with one cell left."""
    cdef Value lead = 2 * count_bits(us) + 1 - game.area  # odd, so never a draw
    cdef int ours = last_flips(us, cell), theirs = last_flips(them, cell)
    cdef int we_move = -<int>(ours != 0)  # a mask, since a branch is mispredicted too often
    cdef int cell_is_ours = we_move & 1 | (theirs == 0) & (lead > 0)
    return lead - 1 + 2 * (ours + cell_is_ours - (theirs & ~we_move))


cdef inline Value place_one_of_two(
    const Game* game, Board us, Board them, int first, int second, Value beta
) noexcept nogil:
    """-VALUE_LIMIT if neither cell can be played."""
    cdef Value best = -VALUE_LIMIT
    cdef Board flips = flipped_discs(us, them, first)
    if flips != 0:
        game.clock.nodes += 1
        best = -last_cell(game, them ^ flips, us ^ flips ^ bit(first), second)
        if best >= beta:
            return best
    flips = flipped_discs(us, them, second)
    if flips != 0:
        game.clock.nodes += 1
        best = max(best, -last_cell(game, them ^ flips, us ^ flips ^ bit(second), first))
    return best


cdef inline Value last_two_cells(const Game* game, Board us, Board them, Value beta) noexcept nogil:
    cdef Board empty = empty_cells(game, us, them)
    cdef int first = lowest_bit(preferring(empty, game.corners))
    cdef int second = lowest_bit(empty ^ bit(first))
    cdef Value value = place_one_of_two(game, us, them, first, second, beta)
    if value != -VALUE_LIMIT:
        return value
    game.clock.nodes += 1
    value = place_one_of_two(game, them, us, first, second, 1 - beta)
    return -value if value != -VALUE_LIMIT else final_margin(us, them, game.area)


cdef Value last_three_cells(
    const Game* game, Board us, Board them, Board odd, Value beta, bint follows_pass
) noexcept nogil:
    """To try each cell is now quicker than to find the playable ones."""
    cdef Board flips, untried = empty_cells(game, us, them) & touching(them)
    cdef Value best = -VALUE_LIMIT
    cdef int cell
    while untried != 0 and best < beta:
        cell = lowest_bit(preferring(preferring(untried, odd), game.corners))
        untried ^= bit(cell)
        flips = flipped_discs(us, them, cell)
        if flips != 0:
            game.clock.nodes += 1
            best = max(best, -last_two_cells(game, them ^ flips, us ^ flips ^ bit(cell), 1 - beta))
    if best != -VALUE_LIMIT:
        return best
    if follows_pass:
        return final_margin(us, them, game.area)
    game.clock.nodes += 1
    return -last_three_cells(game, them, us, odd, 1 - beta, True)


cdef Value last_cells(
    const Game* game, Board us, Board them, Board playable, Board odd, Value beta
) noexcept nogil:
    """For up to MOST_CELLS empty cells; `odd` is their odd quadrants."""
    cdef Board empty = empty_cells(game, us, them)
    cdef Value bound = stability_bound(game, them, empty, beta)
    if bound < beta:
        return bound
    if playable == 0:
        playable = playable_cells(them, us, empty)
        if playable == 0:
            return final_margin(us, them, game.area)
        game.clock.nodes += 1
        return -last_cells(game, them, us, playable, odd, 1 - beta)
    if count_bits(empty) >= SORTED_CELLS:
        return try_by_replies(game, us, them, playable, odd, beta)
    return try_by_parity(game, us, them, playable, odd, beta)


cdef inline Value try_by_parity(
    const Game* game, Board us, Board them, Board playable, Board odd, Value beta
) noexcept nogil:
    cdef Board flips, next_us, next_them, replies, empty = empty_cells(game, us, them)
    cdef Board lone = empty & ~touching(empty)
    cdef Value value, best = -VALUE_LIMIT
    cdef int cell
    while playable != 0 and best < beta:
        cell = lowest_bit(preferring(preferring(preferring(playable, odd), lone), game.corners))
        playable ^= bit(cell)
        flips = flipped_discs(us, them, cell)
        next_us, next_them = them ^ flips, us ^ flips ^ bit(cell)
        game.clock.nodes += 1
        if count_bits(empty) == 4:
            value = last_three_cells(
                game, next_us, next_them, odd ^ quadrant_of(cell), 1 - beta, False
            )
        else:
            replies = playable_cells(next_us, next_them, empty ^ bit(cell))
            value = last_cells(game, next_us, next_them, replies, odd ^ quadrant_of(cell), 1 - beta)
        best = max(best, -value)
    return best


cdef Value try_by_replies(
    const Game* game, Board us, Board them, Board playable, Board odd, Value beta
) noexcept nogil:
    cdef Board next_us[MOST_LANES]
    cdef Board next_them[MOST_LANES]
    cdef Board replies[MOST_LANES]
    cdef int64_t costs[MOST_LANES]  # each with its move's index in the lowest bits
    cdef Board empty = empty_cells(game, us, them)
    cdef Siblings after
    cdef int i = 0, later, count = count_bits(playable)
    while playable != 0:
        after = play_next(us, them, empty, &playable)
        store_lanes(next_us + i, after.us)
        store_lanes(next_them + i, after.them)
        store_lanes(replies + i, after.playable)
        store_numbers(costs + i, load_lanes(COUNTING + i) + MOST_LANES * (
            4 * counts(after.playable) + 2 * counts(after.playable & splat(game.corners))
            + counts(after.moves & splat(~game.corners)) + 2 * counts(after.moves & splat(~odd))
            + 2 * counts(after.moves & splat(touching(empty)))
        ))
        i += LANE_COUNT

    cdef Value best = -VALUE_LIMIT
    cdef int64_t first
    cdef int cell
    for i in range(count):
        first = costs[i]
        for later in range(i + 1, count):
            first, costs[later] = min(first, costs[later]), max(first, costs[later])
        first &= MOST_LANES - 1
        cell = lowest_bit(empty & next_them[first])
        game.clock.nodes += 1
        best = max(best, -last_cells(
            game, next_us[first], next_them[first], replies[first], odd ^ quadrant_of(cell),
            1 - beta,
        ))
        if best >= beta:
            break
    return best


cdef inline Value test_ending(const Game* game, Board us, Board them, Value beta) noexcept nogil:
    cdef Board empty = empty_cells(game, us, them)
    return last_cells(game, us, them, playable_cells(us, them, empty), odd_quadrants(empty), beta)
