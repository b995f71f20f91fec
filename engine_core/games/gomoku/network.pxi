# The neural network that judges five in a row, and that a move updates in place.
#
# A cell *sees* four lines: itself and the cells within RADIUS of it in one direction. Every
# possible line has a number, and a row of trained weights. The cell's *features* are the sum of its
# four rows, cut off at 0, so they can tell where two promising lines cross. The sums of the
# features over the board go through small dense layers, which give the score, and the weights by
# which a cell's features make its rank as a move.
#
# A stone is seen by 33 cells, so the sums cost little to keep. All is in integers, in 64ths, which
# every processor adds alike. games/gomoku/network.py lays the weights out.

from libc.stdint cimport int16_t, int32_t

from base.types cimport uint16_t

cdef enum:
    RADIUS = 4
    LINES = 43923  # of 1 to 9 cells, by how many of them are on each side of the seeing one
    WIDTH = 32     # the features of a cell, and the units of a layer
    WEIGHT_BITS = 10
    MAX_UNIT = 2047

ctypedef uint16_t LineNumber

cdef struct Layer:
    int16_t weights[WIDTH][WIDTH]
    int32_t biases[WIDTH]

cdef struct Head:
    Layer first
    Layer second
    Layer ranking
    int16_t scoring[WIDTH]

cdef struct Network:
    int16_t rows[LINES][WIDTH]
    Head heads[2]  # by the side to move

cdef struct Units:
    int16_t each[WIDTH]

# What a cell sees in one direction, on an empty board.
cdef struct Sight:
    LineNumber bare
    uint16_t before
    uint16_t after

cdef LineNumber POWERS_OF_3[2 * RADIUS + 2]
POWERS_OF_3[:] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683]


cdef Sight sight_of(int before, int after) noexcept nogil:
    """Lines are numbered by these two counts, and then by their cells as digits in base 3."""
    cdef int kind, bare = 0
    for kind in range(before * (RADIUS + 1) + after):
        bare += POWERS_OF_3[kind // (RADIUS + 1) + kind % (RADIUS + 1) + 1]
    return Sight(bare, before, after)


cdef inline Units features_of(const Network* network, const LineNumber* lines) noexcept nogil:
    cdef Units features
    cdef int i
    for i in range(WIDTH):
        features.each[i] = max(<int16_t>(
            network.rows[lines[0]][i] + network.rows[lines[1]][i]
            + network.rows[lines[2]][i] + network.rows[lines[3]][i]
        ), <int16_t>0)
    return features


cdef inline void change_line(
    const Network* network, LineNumber* lines, int direction, int change, Units* sums
) noexcept nogil:
    """Add to the number of one of a cell's lines, and bring the sums up to date."""
    cdef const int16_t* old = network.rows[lines[direction]]
    cdef const int16_t* new = old + change * WIDTH
    cdef int16_t rest
    cdef int i
    for i in range(WIDTH):
        rest = (
            network.rows[lines[direction ^ 1]][i] + network.rows[lines[direction ^ 2]][i]
            + network.rows[lines[direction ^ 3]][i]
        )
        sums.each[i] += (
            max(<int16_t>(rest + new[i]), <int16_t>0) - max(<int16_t>(rest + old[i]), <int16_t>0)
        )
    lines[direction] += change


cdef inline int weigh(const int16_t* weights, const Units* units) noexcept nogil:
    cdef int i, total = 0
    for i in range(WIDTH):
        total += weights[i] * units.each[i]
    return total


cdef inline Units run_layer(const Layer* layer, Units inputs, int least) noexcept nogil:
    cdef int totals[WIDTH]
    cdef Units outputs
    cdef int i
    for i in range(WIDTH):
        totals[i] = weigh(layer.weights[i], &inputs)
    for i in range(WIDTH):
        outputs.each[i] = max(least, min((totals[i] + layer.biases[i]) >> WEIGHT_BITS, MAX_UNIT))
    return outputs


cdef inline Units think(const Head* head, const Units* sums) noexcept nogil:
    return run_layer(&head.second, run_layer(&head.first, sums[0], 0), 0)
