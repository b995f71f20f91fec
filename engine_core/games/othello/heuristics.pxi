# What the depth-limited search asks of Othello: an evaluation, and an order for the moves.

from base.bits cimport count_bits
from base.move_list cimport MoveList
from base.types cimport Key, Move, Score

cdef enum:
    HISTORY_SLOTS = 2 * 65
    TABLE_MIN_DEPTH = 2
    ASPIRATION_WINDOW = 150
    FUTILITY_MARGIN = 100  # a disc
    CELL_RANK = 1024


cdef inline Score evaluate(const Game* game, const State* state) noexcept nogil:
    return pattern_score(game, state.us, state.them, state.playable)


cdef inline void rank_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    """Corners first and the cells beside an open corner last. History does the rest."""
    cdef Board cell, risky = risky_cells(game, empty_cells(game, state.us, state.them))
    cdef int i
    options.ranks[0] = 0  # all that a pass needs
    for i in range(count_bits(state.playable)):
        cell = bit(game.cell_of_move[options.moves[i]])
        options.ranks[i] = CELL_RANK * ((cell & game.corners != 0) - (cell & risky != 0))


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
