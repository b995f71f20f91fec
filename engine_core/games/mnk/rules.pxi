# k in a row on a board of up to 64 cells. Cell n is bit n, row by row from the top, and the
# record is the side to move and then the cells.

from base.bits cimport count_bits, lowest_bit
from base.hashing cimport fill_zobrist
from base.types cimport ONGOING, WIN, Key, Move, Score, int64_t, uint8_t, uint64_t

ctypedef uint64_t Board

cdef enum:
    MAX_MOVES = 64
    HAS_CYCLES = 0
    HAS_EXTRA_TURNS = 0
    SCORES_COUNT_PLIES = 1

cdef struct Game:
    int size
    int k
    Board cells
    int line_count
    Board lines[4 * MAX_MOVES]

cdef struct State:
    Board us  # the side to move
    Board them
    Key key
    int turn

cdef Key ZOBRIST[2 * MAX_MOVES + 1]
fill_zobrist(ZOBRIST, 2 * MAX_MOVES + 1)
cdef Key SECOND_TO_MOVE = ZOBRIST[2 * MAX_MOVES]


cdef void setup(Game* game, const int64_t* parameters) noexcept nogil:
    """The parameters are width, height and k. The game starts zeroed."""
    cdef int width = parameters[0], height = parameters[1]
    cdef int cell, direction, across, down, i
    game.k = parameters[2]
    game.size = width * height
    for cell in range(game.size):
        game.cells |= <Board>1 << cell
        for direction in range(4):
            down = direction > 0
            across = direction - 2 if down else 1
            if (
                0 <= cell % width + (game.k - 1) * across < width
                and cell // width + (game.k - 1) * down < height
            ):
                for i in range(game.k):
                    game.lines[game.line_count] |= <Board>1 << (cell + i * (down * width + across))
                game.line_count += 1


cdef void read_record(const Game* game, const uint8_t* record, State* state) noexcept nogil:
    cdef int cell, owner
    state.turn = record[0] & 1
    state.us = state.them = 0
    state.key = SECOND_TO_MOVE if state.turn else 0
    for cell in range(game.size):
        owner = record[1 + cell]
        if owner != 0:
            state.key ^= ZOBRIST[2 * cell + (owner == 2)]
            state.us |= <Board>(owner == 1 + state.turn) << cell
            state.them |= <Board>(owner != 1 + state.turn) << cell


cdef int write_record(const Game* game, const State* state, uint8_t* record) noexcept nogil:
    cdef int cell
    record[0] = state.turn
    for cell in range(game.size):
        record[1 + cell] = (
            (state.us >> cell & 1) * (1 + state.turn) + (state.them >> cell & 1) * (2 - state.turn)
        )
    return 1 + game.size


cdef inline Board empty_cells(const Game* game, const State* state) noexcept nogil:
    return game.cells ^ state.us ^ state.them


cdef inline Board threats_of(const Game* game, Board stones, Board empty) noexcept nogil:
    """The empty cells that would complete a line."""
    cdef Board missing, threats = 0
    cdef int i
    for i in range(game.line_count):
        missing = game.lines[i] & ~stones
        threats |= missing if missing & (missing - 1) == 0 else 0
    return threats & empty


cdef inline Score result(const Game* game, const State* state) noexcept nogil:
    cdef int i
    for i in range(game.line_count):
        if game.lines[i] & ~state.them == 0:
            return -WIN
    return 0 if empty_cells(game, state) == 0 else ONGOING


cdef inline int count_moves(const Game* game, const State* state) noexcept nogil:
    return count_bits(empty_cells(game, state))


cdef inline int legal_moves(const Game* game, const State* state, Move* moves) noexcept nogil:
    cdef Board cells = empty_cells(game, state)
    cdef int count = 0
    while cells != 0:
        moves[count] = lowest_bit(cells)
        cells &= cells - 1
        count += 1
    return count


cdef inline void play(const Game* game, const State* state, Move move, State* child) noexcept nogil:
    child.us = state.them
    child.them = state.us | <Board>1 << move
    child.key = state.key ^ ZOBRIST[2 * move + state.turn] ^ SECOND_TO_MOVE
    child.turn = state.turn ^ 1


cdef inline void undo(const Game* game, const State* state, Move move) noexcept nogil:
    """Nothing to do: `play` leaves the parent as it was."""


cdef inline Board urgent_cell(const Game* game, const State* state) noexcept nogil:
    """A winning move, or else a block of the opponent's, or else 0. Either is a best move."""
    cdef Board empty = empty_cells(game, state)
    cdef Board cells = threats_of(game, state.us, empty)
    if cells == 0:
        cells = threats_of(game, state.them, empty)
    return cells & ~(cells - 1)
