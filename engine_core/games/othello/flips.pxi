# Which discs a move turns over. Each of the four lines through its cell is gathered into a byte,
# small tables say what happens on such a line, and the answer is spread back over the board.
#
# A diagonal has at most one cell in a column, so a multiplication that adds up all the rows gathers
# it, and the same one spreads it again. A *place* is a cell's bit in its line's byte.

from base.axes cimport FIRST_COLUMN
from base.types cimport uint8_t

cdef Board DIAGONALS[64][2]
cdef Board AS_COLUMN[256]
# By the move's place, and a byte of places:
cdef uint8_t RUN_ENDS[8][256]    # on each side, the first place that is not among those
cdef uint8_t BETWEEN[8][256]     # the places between the move and those
cdef uint8_t LAST_FLIPS[8][256]  # how many lie before the nearest of those, on the two sides


cdef void tabulate_lines() noexcept nogil:
    cdef int cell, other, place, places, step, gap
    for cell in range(64):
        for other in range(64):
            if abs(other // 8 - cell // 8) == abs(other % 8 - cell % 8) != 0:
                DIAGONALS[cell][other // 8 + other % 8 == cell // 8 + cell % 8] |= bit(other)
    for places in range(256):
        for place in range(8):
            AS_COLUMN[places] |= <Board>(places >> place & 1) << 8 * place
            for step in range(-1, 2, 2):
                other = next_place(place, step, ~places)
                RUN_ENDS[place][places] |= 1 << other if other != place else 0
                for gap in range(1, abs(next_place(place, step, places) - place)):
                    BETWEEN[place][places] |= 1 << place + gap * step
                    LAST_FLIPS[place][places] += 1


cdef int next_place(int place, int step, int places) noexcept nogil:
    """The nearest of the places in one direction, or `place` itself if there is none."""
    cdef int other = place + step
    while 0 <= other < 8 and places >> other & 1 == 0:
        other += step
    return other if 0 <= other < 8 else place


tabulate_lines()


cdef inline Board row_byte(Board discs, int cell) noexcept nogil:
    return <uint8_t>(discs >> (cell & 56))


cdef inline Board column_byte(Board discs, int cell) noexcept nogil:
    return (discs >> (cell & 7) & FIRST_COLUMN) * 0x0102040810204080ULL >> 56


cdef inline Board diagonal_byte(Board discs, Board diagonal) noexcept nogil:
    return (discs & diagonal) * FIRST_COLUMN >> 56


cdef inline Board line_flips(int place, Board us, Board them) noexcept nogil:
    return BETWEEN[place][RUN_ENDS[place][them] & us]


cdef inline Board diagonal_flips(Board us, Board them, int cell, Board diagonal) noexcept nogil:
    cdef Board ours = diagonal_byte(us, diagonal), theirs = diagonal_byte(them, diagonal)
    return line_flips(cell & 7, ours, theirs) * FIRST_COLUMN & diagonal


cdef inline Board flipped_discs(Board us, Board them, int cell) noexcept nogil:
    """The discs that a move on this empty cell turns over. The move is legal if there are any."""
    cdef Board across = line_flips(cell & 7, row_byte(us, cell), row_byte(them, cell))
    cdef Board down = line_flips(cell >> 3, column_byte(us, cell), column_byte(them, cell))
    return (
        across << (cell & 56) | AS_COLUMN[down] << (cell & 7)
        | diagonal_flips(us, them, cell, DIAGONALS[cell][0])
        | diagonal_flips(us, them, cell, DIAGONALS[cell][1])
    )


cdef inline int last_flips(Board us, int cell) noexcept nogil:
    """How many discs a move on the last empty cell turns over: what is not ours is theirs."""
    cdef const uint8_t* flips = LAST_FLIPS[cell & 7]
    return (
        flips[row_byte(us, cell)] + LAST_FLIPS[cell >> 3][column_byte(us, cell)]
        + flips[diagonal_byte(us, DIAGONALS[cell][0])]
        + flips[diagonal_byte(us, DIAGONALS[cell][1])]
    )
