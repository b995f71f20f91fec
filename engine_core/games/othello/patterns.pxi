# The evaluation: a sum of trained weights, in hundredths of a disc of the final margin.
#
# Each slot is one pattern in one place, and its index is its cells read in base 3. An index is a
# sum over discs, so `row_indices[row][discs]` holds one row's share of every slot's, and sixteen
# vector additions find them all without a branch. The tables come from weights.py.

from libc.stdint cimport int16_t

from base.bits cimport count_bits
from base.types cimport Score, uint8_t, uint16_t

cdef enum:
    SLOTS = 48
    MOBILITY_ENTRIES = 40  # for each side: up to 19 moves, by the parity of the empty cells
    STAGE_EMPTIES = 4      # the weights change each time this many cells fill
    DISC = 100


cdef inline const uint16_t* row_share(const Game* game, Board discs, int row) noexcept nogil:
    return game.row_indices + SLOTS * (256 * row + <uint8_t>(discs >> 8 * row))


cdef inline int mobility_index(Board playable, int empties) noexcept nogil:
    return min(2 * count_bits(playable), MOBILITY_ENTRIES - 2) + (empties & 1)


cdef Score pattern_score(const Game* game, Board us, Board them, Board playable) noexcept nogil:
    """Score a position for the side to move, who can play on `playable`."""
    cdef Board empty = empty_cells(game, us, them)
    cdef int row, slot, empties = count_bits(empty)
    cdef const uint16_t* ours[8]
    cdef const uint16_t* theirs[8]
    cdef uint16_t indices[SLOTS]
    cdef uint16_t index
    for row in range(8):
        ours[row], theirs[row] = row_share(game, us, row), row_share(game, them, row)
    for slot in range(SLOTS):  # with the loops the other way round, GCC does not vectorise them
        index = 0
        for row in range(8):
            index += ours[row][slot] + 2 * theirs[row][slot]
        indices[slot] = index

    cdef const int16_t* weights = game.weights + game.stage_length * (empties // STAGE_EMPTIES)
    cdef Score score = (
        weights[mobility_index(playable, empties)]
        + weights[MOBILITY_ENTRIES + mobility_index(playable_cells(them, us, empty), empties)]
    )
    for slot in range(SLOTS):
        score += weights[game.table_starts[slot] + indices[slot]]
    return max(-DISC * game.area, min(score, DISC * game.area))
