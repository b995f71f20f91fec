# Positions and moves.

from base.lanes cimport Board, any_lane, count_cells, lowest_cell, splat
from base.types cimport ONGOING, Key, Move, Score, uint8_t

include "games/connect4/record.pxi"

cdef enum:
    MAX_MOVES = MAX_COLUMNS
    HAS_CYCLES = 0
    HAS_EXTRA_TURNS = 0
    SCORES_COUNT_PLIES = 1

cdef struct State:
    Board us  # the side to move
    Board them
    Board our_threats
    Board their_threats
    Key key
    int turn
    Score result
    int lead  # the lines through our stones less those through theirs


cdef inline void read_record(const Game* game, const uint8_t* record, State* state) noexcept nogil:
    """Inline, so that a caller that needs only the stones pays for no more."""
    cdef Board stones, first = 0, second = 0
    cdef int row, column, owner, bit, lead = 0
    cdef Key key = 0
    for row in range(game.height):  # without a branch on the stones, which nothing could predict
        for column in range(game.width):
            owner = record[1 + (game.height - 1 - row) * game.width + column]
            bit = column * game.stride + row
            key ^= ZOBRIST[2 * key_number(game, bit) + (owner == 2)] & -<Key>(owner != 0)
            first |= <Board>(owner == 1) << bit
            second |= <Board>(owner == 2) << bit
            lead += game.lines_through[bit] * ((owner == 1) - (owner == 2))
    state.turn, state.key, stones = record[0] & 1, key, first | second
    state.us, state.lead = second if state.turn else first, -lead if state.turn else lead
    state.them = stones ^ state.us
    cdef Board empty = empty_cells(game, state)
    state.our_threats = threats_of(game, state.us, empty)
    state.their_threats = threats_of(game, state.them, empty)
    state.result = result_after(game, any_lane(line_starts(game, splat(state.them))), empty)


cdef inline Board empty_cells(const Game* game, const State* state) noexcept nogil:
    return game.cells ^ state.us ^ state.them


cdef inline Score result_after(const Game* game, bint made_line, Board empty) noexcept nogil:
    return game.after_line if made_line else 0 if empty == 0 else ONGOING


cdef inline Score result(const Game* game, const State* state) noexcept nogil:
    return state.result


cdef inline int count_moves(const Game* game, const State* state) noexcept nogil:
    return count_cells(playable_cells(game, state.us | state.them))


cdef inline int legal_moves(const Game* game, const State* state, Move* moves) noexcept nogil:
    cdef Board cells = playable_cells(game, state.us | state.them)
    cdef int count = 0
    while cells != 0:
        moves[count] = column_of(game, cells)
        cells &= cells - 1
        count += 1
    return count


cdef inline Board landing_cell(const Game* game, const State* state, Move move) noexcept nogil:
    return ((state.us | state.them) + game.bottom) & (game.first_column << move * stride(game))


cdef inline void play(const Game* game, const State* state, Move move, State* child) noexcept nogil:
    cdef Board cell = landing_cell(game, state, move)
    cdef Board empty = empty_cells(game, state) ^ cell
    cdef int bit = lowest_cell(cell)
    child.us = state.them
    child.them = state.us | cell
    child.our_threats = state.their_threats & empty
    child.their_threats = threats_of(game, child.them, empty)
    child.key = state.key ^ ZOBRIST[2 * key_number(game, bit) + state.turn]
    child.turn = state.turn ^ 1
    child.result = result_after(game, state.our_threats & cell != 0, empty)
    child.lead = -state.lead - game.lines_through[bit]


cdef inline void undo(const Game* game, const State* state, Move move) noexcept nogil:
    """Nothing to do: `play` leaves the parent as it was."""


cdef inline Board non_losing_cells(Board playable, Board their_threats) noexcept nogil:
    """The moves after which the opponent cannot win at once."""
    cdef Board forced = playable & their_threats
    if forced & (forced - 1) != 0:
        return 0
    return (forced if forced != 0 else playable) & ~(their_threats >> 1)


cdef inline Board sensible_cells(const Game* game, const State* state) noexcept nogil:
    """Moves that include a best one: a win, or all that do not lose at once, or a last stand."""
    cdef Board playable = playable_cells(game, state.us | state.them)
    cdef Board cells = playable & state.our_threats
    if cells == 0:
        cells = non_losing_cells(playable, state.their_threats)
        if cells != 0:
            return cells
        cells = playable & state.their_threats
    if cells == 0:
        cells = playable
    return cells & ~(cells - 1)
