# Tic-Tac-Two on a board of up to 64 cells. Cell n is bit n, row by row from the top. The grid is
# known by its `corner`, the top left cell, so `pieces >> corner` moves it to cell 0.
#
# The record is the side to move, the cells, and the corner's row and column. With n cells, a move
# is `to` for placing, `n * (1 + from) + to` for moving, and `n * (1 + n) + direction` for a shift.

from base.bits cimport count_bits, lowest_bit
from base.hashing cimport fill_zobrist
from base.types cimport ONGOING, WIN, Key, Move, Score, int64_t, uint8_t, uint64_t

ctypedef uint64_t Board

cdef enum:
    MAX_CELLS = 64
    MAX_PIECES = 16
    MAX_LINES = 168  # of three, in a grid of 8x8
    DIRECTIONS = 8   # in reading order: north-west, north, north-east, west, ...
    MAX_MOVES = MAX_PIECES * (MAX_CELLS - MAX_PIECES + 1) + DIRECTIONS
    HAS_CYCLES = 1
    HAS_EXTRA_TURNS = 0
    SCORES_COUNT_PLIES = 1

cdef struct Game:
    int width
    int size
    int k
    int pieces
    int unlock
    int first_shift
    int steps[DIRECTIONS]
    uint8_t shifts[MAX_CELLS]  # for each corner, the directions that stay on the board
    Board grid                 # this and the lines are for a corner at cell 0
    int line_count
    Board lines[MAX_LINES]

cdef struct State:
    Board us  # the side to move
    Board them
    Key key
    int corner
    int turn

cdef Key ZOBRIST[3 * MAX_CELLS + 1]  # for each cell: X, O, and the grid's corner
fill_zobrist(ZOBRIST, 3 * MAX_CELLS + 1)
cdef Key SECOND_TO_MOVE = ZOBRIST[3 * MAX_CELLS]


cdef void setup(Game* game, const int64_t* parameters) noexcept nogil:
    """The parameters are width, height, grid, pieces, unlock and k. The game starts zeroed."""
    cdef int width = parameters[0], height = parameters[1], grid = parameters[2]
    cdef int cell, direction, across, down
    game.width, game.size = width, width * height
    game.pieces, game.unlock, game.k = parameters[3], parameters[4], parameters[5]
    game.first_shift = game.size * (1 + game.size)
    for direction in range(DIRECTIONS):
        cell = direction + (direction >= 4)  # of a 3x3 block, whose middle is no direction
        down, across = cell // 3 - 1, cell % 3 - 1
        game.steps[direction] = down * width + across
        for cell in range(game.size):
            game.shifts[cell] |= (
                0 <= cell // width + down <= height - grid
                and 0 <= cell % width + across <= width - grid
            ) << direction
        if direction >= 4:
            add_lines(game, grid, down, across)


cdef void add_lines(Game* game, int grid, int down, int across) noexcept nogil:
    cdef int row, column, i
    for row in range(grid):
        for column in range(grid):
            game.grid |= <Board>1 << (row * game.width + column)
            if row + (game.k - 1) * down < grid and 0 <= column + (game.k - 1) * across < grid:
                for i in range(game.k):
                    game.lines[game.line_count] |= (
                        <Board>1 << ((row + i * down) * game.width + column + i * across)
                    )
                game.line_count += 1


cdef void read_record(const Game* game, const uint8_t* record, State* state) noexcept nogil:
    cdef int cell, owner
    state.turn = record[0] & 1
    state.corner = record[1 + game.size] * game.width + record[2 + game.size]
    state.us = state.them = 0
    state.key = ZOBRIST[3 * state.corner + 2] ^ (SECOND_TO_MOVE if state.turn else 0)
    for cell in range(game.size):
        owner = record[1 + cell]
        if owner != 0:
            state.key ^= ZOBRIST[3 * cell + (owner == 2)]
            state.us |= <Board>(owner == 1 + state.turn) << cell
            state.them |= <Board>(owner != 1 + state.turn) << cell


cdef int write_record(const Game* game, const State* state, uint8_t* record) noexcept nogil:
    cdef int cell
    record[0] = state.turn
    for cell in range(game.size):
        record[1 + cell] = (
            (state.us >> cell & 1) * (1 + state.turn) + (state.them >> cell & 1) * (2 - state.turn)
        )
    record[1 + game.size] = state.corner // game.width
    record[2 + game.size] = state.corner % game.width
    return 3 + game.size


cdef inline Board open_cells(const Game* game, const State* state) noexcept nogil:
    """The empty cells inside the grid."""
    return game.grid << state.corner & ~(state.us | state.them)


cdef inline bint may_place(const Game* game, const State* state) noexcept nogil:
    return count_bits(state.us) < game.pieces


cdef inline bint is_unlocked(const Game* game, const State* state) noexcept nogil:
    return min(count_bits(state.us), count_bits(state.them)) >= game.unlock


cdef inline bint shows_line(const Game* game, Board pieces, int corner) noexcept nogil:
    cdef Board inside = pieces >> corner & game.grid
    cdef int i
    if count_bits(inside) >= game.k:
        for i in range(game.line_count):
            if game.lines[i] & ~inside == 0:
                return True
    return False


cdef inline Score result(const Game* game, const State* state) noexcept nogil:
    cdef bint ours = shows_line(game, state.us, state.corner)
    cdef bint theirs = shows_line(game, state.them, state.corner)
    if ours or theirs:
        return WIN * (ours - theirs)
    return ONGOING if count_moves(game, state) else 0


cdef inline int count_moves(const Game* game, const State* state) noexcept nogil:
    cdef int targets = count_bits(open_cells(game, state))
    cdef int count = targets * may_place(game, state)
    if is_unlocked(game, state):
        count += targets * count_bits(state.us) + count_bits(game.shifts[state.corner])
    return count


cdef inline int add_each(Move* moves, int count, Move first, Board offsets) noexcept nogil:
    while offsets != 0:
        moves[count] = first + lowest_bit(offsets)
        offsets &= offsets - 1
        count += 1
    return count


cdef inline int legal_moves(const Game* game, const State* state, Move* moves) noexcept nogil:
    cdef Board targets = open_cells(game, state), movers = state.us
    cdef int count = add_each(moves, 0, 0, targets) if may_place(game, state) else 0
    if not is_unlocked(game, state):
        return count
    while movers != 0:
        count = add_each(moves, count, game.size * (1 + lowest_bit(movers)), targets)
        movers &= movers - 1
    return add_each(moves, count, game.first_shift, game.shifts[state.corner])


cdef inline void play(const Game* game, const State* state, Move move, State* child) noexcept nogil:
    cdef int source = move // game.size - 1, target = move % game.size
    child[0] = State(state.them, state.us, state.key ^ SECOND_TO_MOVE, state.corner, state.turn ^ 1)
    if move >= game.first_shift:
        child.corner += game.steps[move - game.first_shift]
        child.key ^= ZOBRIST[3 * state.corner + 2] ^ ZOBRIST[3 * child.corner + 2]
        return
    child.them |= <Board>1 << target
    child.key ^= ZOBRIST[3 * target + state.turn]
    if source >= 0:
        child.them ^= <Board>1 << source
        child.key ^= ZOBRIST[3 * source + state.turn]


cdef inline void undo(const Game* game, const State* state, Move move) noexcept nogil:
    """Nothing to do: `play` leaves the parent as it was."""
