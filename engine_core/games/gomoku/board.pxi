# The geometry of a board of up to 20x20, and the tables that all threads share.
#
# Cells count row by row from the top. Each lies on four strips, at the place given by its column
# (its row, on a vertical strip) plus MARGIN, so that looking along a strip never shifts by less
# than 0.

from libc.stdint cimport int16_t, uint32_t
from libc.stdlib cimport abs as distance

from base.bits cimport count_bits, lowest_bit, unlikely
from base.types cimport Move, int64_t, uint8_t, uint64_t

cdef enum:
    MAX_SIDE = 20
    MAX_MOVES = MAX_SIDE * MAX_SIDE
    STRIPS = 6 * MAX_SIDE
    SET_WORDS = 7

    # Shapes are looked up while they depend on no more than MARGIN cells to each side.
    MARGIN = 6
    VIEWS = 1 << (2 * MARGIN + 1)
    VIEW_PAIRS = 531441  # 3 ** (2 * MARGIN): each of those cells is empty or has either stone

cdef struct CellSet:
    uint64_t words[SET_WORDS]

cdef struct Crossing:
    uint8_t strip
    uint8_t place

cdef struct Tables:
    CellSet near[MAX_MOVES]  # within two steps, or three along a line
    Crossing crossings[MAX_MOVES][4]
    Sight sights[MAX_MOVES][4]
    Strip on_board[STRIPS]
    uint32_t ternary[VIEWS]  # a view's bits as digits in base 3, without the middle one
    uint8_t shapes[VIEW_PAIRS]  # four bits for each player
    Traits traits[CODES]
    int64_t worths[CODES]  # MOVING + WAITING * 2 ** 32, so that one addition serves both

cdef struct Game:
    int width
    int height
    int size
    int k
    bint exact  # whether a line longer than k fails to win
    int reach   # how far along a strip a stone changes shapes
    Strip view  # a mask of the cells within reach, when a strip is shifted to start with them
    int steps[4]  # from a cell to the one at the next place, in each direction
    const Tables* tables
    const Network* network  # NULL unless k is 5


cdef inline void toggle(CellSet* cells, int cell) noexcept nogil:
    cells.words[cell >> 6] ^= <uint64_t>1 << (cell & 63)


cdef inline void include_cell(CellSet* cells, int cell) noexcept nogil:
    cells.words[cell >> 6] |= <uint64_t>1 << (cell & 63)


cdef inline bint has_any(const CellSet* cells) noexcept nogil:
    cdef uint64_t union = 0
    cdef int i
    for i in range(SET_WORDS):
        union |= cells.words[i]
    return union != 0


cdef inline int list_cells(const CellSet* cells, Move* moves) noexcept nogil:
    cdef uint64_t word
    cdef int i, count = 0
    for i in range(SET_WORDS):
        word = cells.words[i]
        while word != 0:
            moves[count] = 64 * i + lowest_bit(word)
            word &= word - 1
            count += 1
    return count


cdef inline int first_cell(const CellSet* cells) noexcept nogil:
    """The set must not be empty."""
    cdef int i = 0
    while cells.words[i] == 0:
        i += 1
    return 64 * i + lowest_bit(cells.words[i])


cdef void setup(Game* game, const int64_t* parameters) noexcept nogil:
    """The parameters are width, height, k, exact, the weights, zeroed memory for Tables, and the
    network.
    """
    cdef Tables* tables = <Tables*>parameters[5]
    cdef const int16_t* figures
    cdef int code
    game.width, game.height = parameters[0], parameters[1]
    game.k, game.exact = parameters[2], parameters[3]
    game.size = game.width * game.height
    game.reach = game.k - 1 + game.exact
    game.steps[:] = [1, game.width, 1 + game.width, 1 - game.width]
    game.tables, game.network = tables, <const Network*>parameters[6]
    lay_out_cells(game, tables)
    lay_out_sights(game, tables)
    if game.reach <= MARGIN:
        game.view = around(game.reach, game.reach)
        tabulate_shapes(game, tables)
    for code in range(1, CODES):  # 0 is also the code of a taken cell, which counts for nothing
        find_traits(code, <const int16_t*>parameters[4], &tables.traits[code])
        figures = tables.traits[code].figures
        tables.worths[code] = figures[MOVING] + figures[WAITING] * (<int64_t>1 << 32)


cdef void lay_out_cells(const Game* game, Tables* tables) noexcept nogil:
    cdef Crossing* crossings
    cdef int cell, other, direction, x, y, across, down
    for cell in range(game.size):
        x, y = cell % game.width, cell // game.width
        crossings = tables.crossings[cell]
        crossings[0] = Crossing(y, MARGIN + x)
        crossings[1] = Crossing(MAX_SIDE + x, MARGIN + y)
        crossings[2] = Crossing(3 * MAX_SIDE + x - y, MARGIN + x)
        crossings[3] = Crossing(4 * MAX_SIDE + x + y, MARGIN + x)
        for direction in range(4):
            tables.on_board[crossings[direction].strip] |= <Strip>1 << crossings[direction].place
        for other in range(game.size):
            across, down = distance(other % game.width - x), distance(other // game.width - y)
            if max(across, down) <= 2 + (across == down or across * down == 0):
                include_cell(&tables.near[cell], other)


cdef void lay_out_sights(const Game* game, Tables* tables) noexcept nogil:
    cdef Crossing at
    cdef Strip seen
    cdef int cell, direction
    for cell in range(game.size):
        for direction in range(4):
            at = tables.crossings[cell][direction]
            seen = tables.on_board[at.strip] & around(at.place, RADIUS)
            tables.sights[cell][direction] = sight_of(
                at.place - lowest_bit(seen), count_bits(seen >> at.place) - 1
            )


cdef void tabulate_shapes(const Game* game, Tables* tables) noexcept nogil:
    cdef Strip own, blocked, rest, middle = 1 << game.reach
    cdef int place, shape
    for own in range(game.view + 1):
        for place in range(2 * game.reach, -1, -1):
            if place != game.reach:
                tables.ternary[own] = 3 * tables.ternary[own] + (own >> place & 1)
    for own in range(game.view + 1):
        blocked = rest = game.view & ~(own | middle)
        while own & middle == 0:
            shape = find_shape(own, blocked, game.reach, game.k, game.exact)
            tables.shapes[tables.ternary[own] + 2 * tables.ternary[blocked]] |= shape
            tables.shapes[tables.ternary[blocked] + 2 * tables.ternary[own]] |= shape << 4
            if blocked == 0:
                break
            blocked = (blocked - 1) & rest  # the next subset


cdef inline Strip around(int place, int reach) noexcept nogil:
    return <Strip>((((<uint64_t>2 << 2 * reach) - 1) << place) >> reach)


cdef inline Codes shapes_at(
    const Game* game, Strip first, Strip second, Strip outside, int place
) noexcept nogil:
    """Both players' shapes along one strip, as if it were the first direction."""
    if unlikely(game.reach > MARGIN):
        return (
            find_shape(first, second | outside, place, game.k, game.exact)
            | find_shape(second, first | outside, place, game.k, game.exact) << 16
        )
    cdef const Tables* tables = game.tables
    cdef int start = place - game.reach
    cdef uint32_t edge = tables.ternary[outside >> start & game.view]
    cdef uint32_t stones = (
        tables.ternary[first >> start & game.view] + 2 * tables.ternary[second >> start & game.view]
    )
    # To each player, what is off the board is as good as the other's stones.
    return tables.shapes[stones + 2 * edge] & 15 | tables.shapes[stones + edge] >> 4 << 16
