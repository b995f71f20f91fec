# What the depth-limited search asks of Othello: an evaluation, and an order for the moves.

from base.bits cimport count_bits
from base.move_list cimport MoveList
from base.types cimport Key, Move, Score

cdef enum:
    HISTORY_SLOTS = 2 * 65
    TABLE_MIN_DEPTH = 2
    ASPIRATION_WINDOW = 150
    FUTILITY_MARGIN = 150
    CELL_RANK = 1024
    SCORED_DEPTH = 3  # From here on, a good order is worth evaluating every move.
    REPLY_COST = 50
    POINT_RANK = 8


cdef inline Score evaluate(const Game* game, const State* state) noexcept nogil:
    return pattern_score(game, state.us, state.them, state.playable)


cdef inline int scored_rank(const Game* game, const State* state, int cell) noexcept nogil:
    cdef Board flips = flipped_discs(state.us, state.them, cell)
    cdef Board us = state.them ^ flips, them = state.us ^ flips ^ bit(cell)
    cdef Board replies = playable_cells(us, them, empty_cells(game, us, them))
    return -POINT_RANK * (pattern_score(game, us, them, replies) + REPLY_COST * count_bits(replies))


cdef inline void rank_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    """Near the leaves, corners first and the cells beside an open corner last."""
    cdef Board risky = risky_cells(game, empty_cells(game, state.us, state.them))
    cdef int i, cell
    options.ranks[0] = 0  # all that a pass needs
    for i in range(count_bits(state.playable)):
        cell = game.cell_of_move[options.moves[i]]
        if options.depth >= SCORED_DEPTH:
            options.ranks[i] = scored_rank(game, state, cell)
        else:
            options.ranks[i] = CELL_RANK * <int>((game.corners >> cell & 1) - (risky >> cell & 1))


cdef inline void candidate_moves(
    const Game* game, const State* state, MoveList* options
) noexcept nogil:
    options.count = legal_moves(game, state, options.moves)
    options.unranked = True


cdef inline bint is_forced(const Game* game, const State* state, int level) noexcept nogil:
    """A pass changes no disc, so it is made before the position is evaluated."""
    return state.playable == 0


cdef inline void forcing_moves(
    const Game* game, const State* state, int level, MoveList* options
) noexcept nogil:
    """None: no move forces a reply."""


cdef inline int history_slot(const Game* game, const State* state, Move move) noexcept nogil:
    return 2 * move + state.turn


cdef inline Key table_key(const Game* game, const State* state, int depth) noexcept nogil:
    return state.key


cdef inline bint may_reduce(const Game* game, const State* state, Move move) noexcept nogil:
    """Any late move: a match shows the gain (see docs/games/othello.md)."""
    return True


cdef inline bint pass_turn(const Game* game, const State* state, State* passed) noexcept nogil:
    """Never: having to move is often what loses a game of Othello."""
    return False
