# What the depth-limited search asks of Connect Four: an evaluation, and moves worth trying.

from base.lanes cimport (
    LANE_COUNT, Board, Lanes, counts, deal, lowest_cell, splat, store_numbers, times
)
from base.move_list cimport MoveList, add_move
from base.types cimport Key, Move, int64_t

include "games/connect4/evaluation.pxi"

cdef enum:
    HISTORY_SLOTS = 2 * BOARD_BITS
    TABLE_MIN_DEPTH = 2  # a shallower node is cheaper to search than to look up
    ASPIRATION_WINDOW = 16
    FUTILITY_MARGIN = 0

    # Moves are ranked in points. A point is one line through one stone.
    THREAT_POINTS = 8
    TIMELY_THREAT_POINTS = 16

    RANK_UNIT = 1024  # the rank of a point
    HOPELESS_RANK = -(1 << 20)


cdef inline void add_ranked_moves(
    const Game* game, const State* state, Board cells, MoveList* options
) noexcept nogil:
    """List moves, ranked by their threats and by how central they are."""
    cdef int64_t points[MAX_MOVES + LANE_COUNT]
    cdef Board empty = empty_cells(game, state), undealt = cells
    cdef Lanes move, threats
    cdef int i = 0, bit
    while undealt != 0:
        move = deal(&undealt)
        threats = completing_cells(game, splat(state.us) | move) & splat(empty) & ~move
        threats &= splat(~(state.their_threats << 1)) & ~(move << 1)  # or it is blocked at once
        store_numbers(
            &points[i],
            times(counts(threats), THREAT_POINTS)
            + times(counts(threats & splat(our_rows(game, state))), TIMELY_THREAT_POINTS),
        )
        i += LANE_COUNT
    i = 0
    while cells != 0:
        bit = lowest_cell(cells)
        add_move(options, game.column_of[bit], RANK_UNIT * (points[i] + game.lines_through[bit]))
        cells &= cells - 1
        i += 1


cdef inline void candidate_moves(
    const Game* game, const State* state, MoveList* options
) noexcept nogil:
    cdef Board cells = sensible_cells(game, state)
    if cells & (cells - 1) == 0:
        add_move(options, column_of(game, cells), 0)
    else:
        add_ranked_moves(game, state, cells, options)


cdef inline void rank_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    cdef Board sensible = sensible_cells(game, state)
    cdef int i
    options.count = 0
    add_ranked_moves(game, state, playable_cells(game, state.us | state.them), options)
    for i in range(options.count):
        if landing_cell(game, state, options.moves[i]) & sensible == 0:
            options.ranks[i] += HOPELESS_RANK


cdef inline bint is_forced(const Game* game, const State* state, int level) noexcept nogil:
    """Whether there is a win to take or a threat to block."""
    cdef Board threats = state.our_threats | state.their_threats
    return playable_cells(game, state.us | state.them) & threats != 0


cdef inline void forcing_moves(
    const Game* game, const State* state, int level, MoveList* options
) noexcept nogil:
    """None: quiescence follows threats that stand, and leaves making new ones to the search."""


cdef inline int history_slot(const Game* game, const State* state, Move move) noexcept nogil:
    return 2 * lowest_cell(landing_cell(game, state, move)) + state.turn


cdef inline Key table_key(const Game* game, const State* state, int depth) noexcept nogil:
    return state.key


cdef inline bint may_reduce(const Game* game, const State* state, Move move) noexcept nogil:
    return False


cdef inline bint pass_turn(const Game* game, const State* state, State* passed) noexcept nogil:
    """No null move: most games of Connect Four are decided by zugzwang."""
    return False
