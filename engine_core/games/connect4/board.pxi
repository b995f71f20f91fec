# The board's shape. A column is a run of bits, bottom cell first, with at least one spare bit on
# top. The spare bits stay empty, which stops a line from running into the next column.

from libc.stdint cimport int16_t

from base.hashing cimport fill_zobrist
from base.lanes cimport Board, Lanes, count_cells, lowest_cell, splat
from base.network cimport Network
from base.types cimport WIN, Key, Move, Score, int64_t

cdef enum:
    MAX_COLUMNS = 35
    BOARD_BITS = 128
    HUB_CELLS = 8

cdef struct Game:
    int width
    int height
    int connect
    bint cylinder
    Score after_line  # the result for the side to move, once the other has made a line
    int stride       # bits from one column to the next
    bint plain       # four in a row on a flat board, for which lines.pxi has faster code
    int directions   # of lines: 4, or only the vertical on a board too narrow for the others
    Board cells
    Board bottom     # the lowest cell of each column
    Board top_parity  # the top row and every second row below it
    Board first_column
    Board centrality[3]  # bit i of how central each cell is, from 0 to 7
    Board hub        # the cells that lie in most lines
    const LineTables* tables  # see line_sets.pxi
    int byte_count   # of a Board that are in use
    int set_words    # of a LineSet that are in use
    const Network* networks  # that order the prover's moves
    const int16_t* bonuses   # that are added to their ranks
    bint game_bounds        # off to confirm a result without this game's own theory
    unsigned char last_tried[BOARD_BITS]  # the prover's last move with so many cells empty
    unsigned char last_answer[2][BOARD_BITS]  # and after each player's move to each cell
    unsigned char column_of[BOARD_BITS]
    unsigned char slot_of[BOARD_BITS]  # for habits: the cells row by row, round and round 64
    unsigned char lines_through[BOARD_BITS]


cdef Key ZOBRIST[2 * BOARD_BITS]
fill_zobrist(ZOBRIST, 2 * BOARD_BITS)


cdef void setup_board(Game* game, const int64_t* parameters) noexcept nogil:
    """The game starts zeroed. The parameters begin with the shape and the networks."""
    game.width = parameters[0]
    game.height = parameters[1]
    game.connect = parameters[2]
    game.cylinder = parameters[3] != 0
    game.networks = <const Network*>parameters[4]
    game.game_bounds = True
    game.after_line = -WIN
    game.stride = stride_for(game.height)
    game.plain = game.connect == 4 and not game.cylinder and game.width >= 4
    game.directions = 4 if game.width >= game.connect else 1

    cdef int column, row, bit, most = 1
    for column in range(game.width):
        game.bottom |= cell_at(game, column, 0)
        for row in range(game.height):
            bit = column * game.stride + row
            game.cells |= <Board>1 << bit
            game.top_parity |= <Board>((game.height - row) & 1) << bit
            game.column_of[bit] = column
            game.slot_of[bit] = (row * game.width + column) % 64
            game.lines_through[bit] = count_lines_through(game, column, row)
            most = max(most, <int>game.lines_through[bit])
    game.first_column = (<Board>1 << game.height) - 1

    cdef int plane, level
    for bit in range(game.width * game.stride):
        level = 7 * game.lines_through[bit] // most
        for plane in range(3):
            game.centrality[plane] |= <Board>(level >> plane & 1) << bit
    for level in range(most, 0, -1):
        for bit in range(game.width * game.stride):
            if game.lines_through[bit] == level and count_cells(game.hub) < HUB_CELLS:
                game.hub |= <Board>1 << bit


cdef int count_lines_through(const Game* game, int column, int row) noexcept nogil:
    cdef int direction, across, up, before, lines = 0
    for direction in range(4):
        across = direction > 0
        up = direction - 2 if across else 1
        for before in range(game.connect):
            lines += (
                is_on_board(game, column - before * across, row - before * up)
                and is_on_board(
                    game,
                    column + (game.connect - 1 - before) * across,
                    row + (game.connect - 1 - before) * up,
                )
            )
    return lines


cdef inline bint is_on_board(const Game* game, int column, int row) noexcept nogil:
    return 0 <= row < game.height and (game.cylinder or 0 <= column < game.width)


cdef inline Board cell_at(const Game* game, int column, int row) noexcept nogil:
    return <Board>1 << (column * stride(game) + row)


cdef inline Board turn_board(const Game* game, Board cells, int columns) noexcept nogil:
    """Move the cells round a cylinder, by 1 to width - 1 columns."""
    cdef int bits = columns * game.stride
    return (cells << bits | cells >> (game.width * game.stride - bits)) & game.cells


cdef inline Move column_of(const Game* game, Board cell) noexcept nogil:
    return game.column_of[lowest_cell(cell)]


cdef inline Board playable_cells(const Game* game, Board stones) noexcept nogil:
    """Adding the bottom row carries through each column's stones to the cell above them."""
    return (stones + game.bottom) & game.cells


cdef inline Lanes playable_lanes(const Game* game, Lanes stones) noexcept nogil:
    return (stones + splat(game.bottom)) & splat(game.cells)


cdef inline Lanes cells_below(const Game* game, Lanes marks) noexcept nogil:
    """In each column, the cells under its lowest mark; all of them if it has none."""
    marks |= splat(game.bottom << game.height)
    return (marks - splat(game.bottom)) & ~marks


cdef inline Lanes columns_without(const Game* game, Lanes marks) noexcept nogil:
    """Every cell of the columns that have no mark. A mark carries into its column's spare bit."""
    cdef Lanes tops = splat(game.bottom << game.height) & ~(marks + splat(game.cells))
    return tops - (tops >> game.height)
