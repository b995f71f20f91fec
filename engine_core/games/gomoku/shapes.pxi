# What a stone on an empty cell would make: a *shape* along each of the cell's four lines, and
# from those four together its threats, its worth and its rank as a move.
#
# The names are those of five in a row, but a shape counts the stones that a line still lacks, so
# the same ones serve any k. A *window* is k cells of a line; it is live while it can still win.

from libc.stdint cimport int16_t, uint32_t

from base.bits cimport count_bits
from base.types cimport uint8_t, uint16_t

ctypedef uint32_t Strip  # one bit for each cell of a row, a column or a diagonal
ctypedef uint16_t Code   # a cell's four shapes for one player, four bits each
ctypedef uint32_t Codes  # the first player's, and above it the second's

cdef enum:
    DEAD = 0
    # Each of these three is followed by its open form, which can grow into an open four in one
    # way, and its wide form, which can in several.
    ONE = 1
    TWO = 4
    OPEN_TWO = 5
    THREE = 7
    OPEN_THREE = 8
    FOUR = 10       # one cell would then win
    OPEN_FOUR = 11  # two or more would
    FIVE = 12
    SHAPES = 13
    CODES = SHAPES << 12

# The threats that a position keeps a set of cells for. A cell may be in several.
cdef enum:
    MAKES_FIVE = 0
    MAKES_DOUBLE_FOUR = 1  # an open four or two fours: no single reply stops both
    MAKES_FOUR = 2
    THREAT_KINDS = 3

# The weights are four SHAPES x SHAPES matrices. A cell's figure is the sum of the entries for
# the six pairs of its shapes.
cdef enum:
    MOVING = 0   # the cell's worth to the side to move
    WAITING = 1  # its worth to the other side
    ATTACK = 2   # its rank as a move, for what it makes
    DEFENCE = 3  # its rank as a move, for what it takes from the opponent
    FIGURES = 4

cdef struct Traits:
    int16_t figures[FIGURES]
    uint8_t threats  # a bit for each kind
    uint8_t best     # the strongest of the four shapes
    uint8_t second   # and the next


cdef inline bint is_live(Strip window, Strip own, Strip blocked, bint exact) noexcept nogil:
    """Under the exact rule, a stone of one's own next to a window would make its line too long."""
    cdef Strip flanks = (window << 1 | window >> 1) & ~window
    return window & blocked == 0 and not (exact and flanks & own != 0)


cdef int find_shape(Strip own, Strip blocked, int place, int k, bint exact) noexcept nogil:
    """The shape that a stone would make at this place. `blocked` includes what is off the board."""
    cdef Strip window, gaps = 0
    cdef int start, lacking, before = -1, fewest = k, openings = 0
    own |= <Strip>1 << place
    for start in range(max(place - k + 1, 0), min(place, 32 - k) + 1):
        window = ((<Strip>1 << k) - 1) << start
        if not is_live(window, own, blocked, exact):
            before = -1
            continue
        lacking = count_bits(window & ~own)
        if lacking < fewest:
            fewest, openings, gaps = lacking, 0, 0
        if lacking == fewest:
            gaps |= window & ~own
            # Two neighbouring windows with the same stones: filling their overlap is an open four.
            openings += before == lacking and own >> (start - 1) & 1 == 0
        before = lacking
    if fewest == k:
        return DEAD
    if fewest == 0:
        return FIVE
    if fewest == 1:
        return OPEN_FOUR if count_bits(gaps) > 1 else FOUR
    return (THREE if fewest == 2 else TWO if fewest == 3 else ONE) + min(openings, 2)


cdef inline int shape_in(Code code, int direction) noexcept nogil:
    return code >> 4 * direction & 15


cdef inline Codes fours_in(Codes codes) noexcept nogil:
    """A bit for each shape from FOUR up, which in binary are 1010, 1011 and 1100."""
    return codes & (codes << 1 | codes << 2) & 0x88888888U


cdef void find_traits(Code code, const int16_t* weights, Traits* traits) noexcept nogil:
    cdef int figure, first, other, shape, total, best = DEAD, second = DEAD
    for first in range(4):
        shape = shape_in(code, first)
        best, second = max(best, shape), max(second, min(best, shape))
    if best >= SHAPES:
        return
    traits.best, traits.second = best, second
    traits.threats = (
        (best == FIVE) << MAKES_FIVE
        | (best == OPEN_FOUR or second >= FOUR) << MAKES_DOUBLE_FOUR
        | (best >= FOUR) << MAKES_FOUR
    )
    for figure in range(FIGURES):
        total = 0
        for first in range(4):
            for other in range(first):
                total += weights[
                    (figure * SHAPES + shape_in(code, first)) * SHAPES + shape_in(code, other)
                ]
        traits.figures[figure] = max(-32767, min(total, 32767))
