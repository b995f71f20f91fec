# Sets of lines, a bit a line, for patterns. Tables make them the same on every board.
#
# A line and its mirror image have the same place in the two halves of a set, so a set is mirrored
# by swapping its halves. A line that is its own image is in both.

from libc.stdint cimport int16_t
from libc.string cimport memset

from base.bits cimport lowest_bit
from base.bitset cimport SET_WORDS, Bitset, empty_set, first_bit, member, set_of_words, word_of
from base.checks cimport check
from base.lanes cimport Board, Lanes, first_lane, lowest_cell, splat
from base.types cimport int64_t, uint16_t, uint64_t

ctypedef Bitset LineSet

cdef enum:
    SET_BITS = 64 * SET_WORDS
    BOARD_BYTES = 16
    REACH = 4

# Whole columns around a cell.
cdef struct Neighbours:
    Board beside  # its own, and one on each side
    Board near    # those that its lines reach

cdef struct LineTables:
    Board cells[SET_BITS]                  # of the line at each bit
    # The next three give the lines through some cells.
    LineSet through[BOARD_BITS]            # one cell
    LineSet upward[BOARD_BITS][REACH]      # [cell][n]: those n or more rows above it
    LineSet by_byte[BOARD_BYTES][256]      # those in one byte of a Board
    Neighbours neighbours[BOARD_BITS]
    LineSet all
    LineSet across
    LineSet upright
    uint16_t turned[MAX_COLUMNS][SET_BITS]  # its bit after so many columns round a cylinder

TABLES_SIZE = sizeof(LineTables) + 64  # Python lends the memory, since each thread copies a Game


cdef void setup(Game* game, const int64_t* parameters) noexcept nogil:
    """After the board's parameters come zeroed memory for the tables, and the bonuses."""
    setup_board(game, parameters)
    cdef LineTables* tables = <LineTables*>((parameters[5] + 63) & -64)
    game.tables, game.bonuses = tables, <const int16_t*>parameters[6]
    game.byte_count = (game.width * game.stride + 7) // 8
    game.set_words = 2 * max((number_lines(game, tables) + 63) // 64, 1)
    cdef Lanes column
    cdef int bit, columns
    for bit in range(game.width * game.stride):
        column = splat(game.first_column << bit // game.stride * game.stride)
        if game.width > 1 and game.cells >> bit & 1:
            column |= forward(game, column, game.stride) | backward(game, column, game.stride)
            tables.neighbours[bit].beside = first_lane(column)
    for bit in range(SET_BITS):
        if game.cylinder and tables.cells[bit] != 0:
            for columns in range(1, game.width):
                tables.turned[columns][bit] = first_bit(
                    lines_inside(game, turn_board(game, tables.cells[bit], columns))
                )


cdef int number_lines(const Game* game, LineTables* tables) noexcept nogil:
    """Give each pair of a line and its mirror image a place, and return how many there are.

    Lines across come first. A threat is put down to its first line, and those serve best.
    """
    cdef Board pairs[SET_BITS]
    cdef Board line, image
    cdef int i, direction, column, row, place, count = 0
    for i in range(game.directions):
        direction = (i + 2) % game.directions
        for column in range(game.width):
            for row in range(game.height):
                line = line_from(game, column, row, direction)
                image = mirror_board(game, line)
                pairs[count], place = min(line, image), 0
                while pairs[place] != pairs[count]:
                    place += 1
                if line != 0 and place == count:
                    check(count < SET_BITS // 2, "a board has too many lines for its module")
                    add_line(game, tables, line, direction, member(0, place))
                    add_line(game, tables, image, direction, member(1, place))
                    count += 1
    return count


cdef Board line_from(const Game* game, int column, int row, int direction) noexcept nogil:
    """The cells of the line that starts here, or none if it leaves the board."""
    cdef int across = direction > 0, up = direction - 2 if direction > 0 else 1
    cdef Board line = 0
    cdef int i
    for i in range(game.connect):
        if not is_on_board(game, column + i * across, row + i * up):
            return 0
        line |= cell_at(game, (column + i * across) % game.width, row + i * up)
    return line


cdef void add_line(
    const Game* game, LineTables* tables, Board line, int direction, LineSet bit
) noexcept nogil:
    cdef Board columns = game.cells ^ first_lane(columns_without(game, splat(line)))
    cdef int cell, byte, below, n
    tables.all |= bit
    tables.cells[first_bit(bit)] = line
    if direction == 0:
        tables.upright |= bit
    if direction == 2:
        tables.across |= bit
    while line != 0:
        cell = lowest_cell(line)
        line &= line - 1
        tables.through[cell] |= bit
        tables.neighbours[cell].near |= columns
        for byte in range(256):
            if byte >> cell % 8 & 1:
                tables.by_byte[cell // 8][byte] |= bit
        for below in range(cell - cell % game.stride, cell + 1):
            for n in range(min(cell - below + 1, <int>REACH)):
                tables.upward[below][n] |= bit


cdef inline int set_words(const Game* game) noexcept nogil:
    return 2 if SET_WORDS == 2 else game.set_words


cdef inline LineSet lines_through(const Game* game, Board cells) noexcept nogil:
    cdef LineSet lines = empty_set()
    cdef int byte
    for byte in range(8 if sizeof(Board) == 8 else game.byte_count):
        lines |= game.tables.by_byte[byte][<unsigned char>(cells >> 8 * byte)]
    return lines


cdef inline LineSet lines_inside(const Game* game, Board cells) noexcept nogil:
    return game.tables.all & ~lines_through(game, game.cells & ~cells)


cdef inline Board first_line(const Game* game, LineSet lines) noexcept nogil:
    return game.tables.cells[first_bit(lines)]


cdef inline LineSet lines_at(const Game* game, Board cell) noexcept nogil:
    return game.tables.through[lowest_cell(cell)]


cdef LineSet turn_lines(const Game* game, LineSet lines, int columns) noexcept nogil:
    """A line that ends up as its own image gets only one of its bits, which asks just as much."""
    cdef uint64_t turned[SET_WORDS]
    cdef const uint16_t* bits = game.tables.turned[columns]
    cdef uint64_t members
    cdef unsigned int bit
    cdef int word
    memset(turned, 0, sizeof(turned))
    for word in range(game.set_words):
        members = word_of(lines, word)
        while members != 0:
            bit = bits[64 * word + lowest_bit(members)]
            turned[bit // 64] |= <uint64_t>1 << bit % 64
            members &= members - 1
    return set_of_words(turned, SET_WORDS)


cdef inline LineSet lines_in_one(const Game* game, Board stones) noexcept nogil:
    """The lines that are full, or that one move would fill."""
    cdef Board tops = stones + game.bottom
    cdef LineSet once = empty_set(), too_far = empty_set()
    cdef const LineSet* upward
    cdef int _
    for _ in range(game.width):
        upward = game.tables.upward[lowest_cell(tops)]
        tops &= tops - 1
        too_far |= once & upward[0] | upward[1]
        once |= upward[0]
    return game.tables.all & ~too_far


cdef inline LineSet lines_in_two(const Game* game, Board stones) noexcept nogil:
    """The lines that the side to move could fill with its next two moves, whatever the reply.

    Either it fills a playable cell and then one that is at most just above a playable cell; or the
    line lacks one cell, which the first move and the reply may lead up to.
    """
    cdef Board tops = stones + game.bottom
    cdef LineSet once = empty_set(), twice = once, thrice = once, playable = once
    cdef LineSet third_up = once, too_high = once
    cdef const LineSet* upward
    cdef int cell, _
    for _ in range(game.width):
        cell = lowest_cell(tops)
        tops &= tops - 1
        upward = game.tables.upward[cell]
        thrice |= twice & upward[0]
        twice |= once & upward[0]
        once |= upward[0]
        playable |= game.tables.through[cell]
        third_up |= upward[2]
        too_high |= upward[3]
    return game.tables.all & (
        playable & ~(thrice | third_up) | ~(twice | too_high | game.tables.upright & third_up)
    )
