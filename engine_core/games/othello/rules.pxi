# The rules of Othello. A pass is a move, legal only when there is no other, and the record is the
# side to move and then the cells.

from base.bits cimport count_bits, lowest_bit
from base.hashing cimport fill_zobrist
from base.types cimport MARGIN_WIN, ONGOING, Key, Move, Score, Value, uint8_t

cdef enum:
    MAX_MOVES = 60
    HAS_CYCLES = 0
    HAS_EXTRA_TURNS = 0
    SCORES_COUNT_PLIES = 0

cdef struct State:
    Board us  # the side to move
    Board them
    Board playable
    Key key
    int turn

cdef Key ZOBRIST[2 * 64 + 1]
fill_zobrist(ZOBRIST, 2 * 64 + 1)
cdef Key SECOND_TO_MOVE = ZOBRIST[2 * 64]
cdef Key FLIP_KEYS[8][256]  # what turning over these discs of one row does to the key


cdef void fill_flip_keys() noexcept nogil:
    cdef int row, discs, cell
    for row in range(8):
        for discs in range(1, 256):
            cell = 8 * row + lowest_bit(discs)
            FLIP_KEYS[row][discs] = (
                FLIP_KEYS[row][discs & (discs - 1)] ^ ZOBRIST[2 * cell] ^ ZOBRIST[2 * cell + 1]
            )


fill_flip_keys()


cdef void read_record(const Game* game, const uint8_t* record, State* state) noexcept nogil:
    cdef int move, cell, owner
    state.turn = record[0] & 1
    state.us = state.them = 0
    state.key = SECOND_TO_MOVE if state.turn else 0
    for move in range(game.area):
        cell, owner = game.cell_of_move[move], record[1 + move]
        if owner != 0:
            state.key ^= ZOBRIST[2 * cell + (owner == 2)]
            state.us |= <Board>(owner == 1 + state.turn) << cell
            state.them |= <Board>(owner != 1 + state.turn) << cell
    state.playable = playable_cells(state.us, state.them, empty_cells(game, state.us, state.them))


cdef int write_record(const Game* game, const State* state, uint8_t* record) noexcept nogil:
    cdef int move, cell
    record[0] = state.turn
    for move in range(game.area):
        cell = game.cell_of_move[move]
        record[1 + move] = (
            (state.us >> cell & 1) * (1 + state.turn) + (state.them >> cell & 1) * (2 - state.turn)
        )
    return 1 + game.area


cdef inline Score result(const Game* game, const State* state) noexcept nogil:
    if state.playable != 0:
        return ONGOING
    if playable_cells(state.them, state.us, empty_cells(game, state.us, state.them)) != 0:
        return ONGOING
    cdef Value margin = final_margin(state.us, state.them, game.area)
    return margin + (MARGIN_WIN if margin > 0 else -MARGIN_WIN if margin < 0 else 0)


cdef inline int count_moves(const Game* game, const State* state) noexcept nogil:
    return max(count_bits(state.playable), 1)


cdef inline int legal_moves(const Game* game, const State* state, Move* moves) noexcept nogil:
    cdef Board cells = state.playable
    cdef int count = 0
    moves[0] = game.area
    while cells != 0:
        moves[count] = game.move_of_cell[lowest_bit(cells)]
        cells &= cells - 1
        count += 1
    return max(count, 1)


cdef inline void play(const Game* game, const State* state, Move move, State* child) noexcept nogil:
    cdef Board flips, us = state.us, them = state.them
    cdef Key key = state.key ^ SECOND_TO_MOVE
    cdef int cell, row
    if move != game.area:
        cell = game.cell_of_move[move]
        flips = flipped_discs(us, them, cell)
        us ^= flips | bit(cell)
        them ^= flips
        key ^= ZOBRIST[2 * cell + state.turn]
        for row in range(8):
            key ^= FLIP_KEYS[row][<uint8_t>(flips >> 8 * row)]
    child.us = them
    child.them = us
    child.playable = playable_cells(them, us, empty_cells(game, us, them))
    child.key = key
    child.turn = state.turn ^ 1


cdef inline void undo(const Game* game, const State* state, Move move) noexcept nogil:
    """Nothing to do: `play` leaves the parent as it was."""
