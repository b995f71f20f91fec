# The tree search knows nothing of XOR, which makes it an independent check on the formulas.

from base.move_list cimport MoveList
from base.types cimport Key, Move, Score

cdef enum:
    HISTORY_SLOTS = 1024
    TABLE_MIN_DEPTH = 1
    ASPIRATION_WINDOW = 1
    FUTILITY_MARGIN = 0


cdef inline Score evaluate(const Game* game, const State* state) noexcept nogil:
    return 0


cdef inline void rank_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    """Large takes first: they end the game soonest."""
    cdef int i
    for i in range(options.count):
        options.ranks[i] = options.moves[i]


cdef inline void candidate_moves(
    const Game* game, const State* state, MoveList* options
) noexcept nogil:
    options.count = legal_moves(game, state, options.moves)
    options.unranked = True


cdef inline bint is_forced(const Game* game, const State* state, int level) noexcept nogil:
    return False


cdef inline void forcing_moves(
    const Game* game, const State* state, int level, MoveList* options
) noexcept nogil:
    """None."""


cdef inline int history_slot(const Game* game, const State* state, Move move) noexcept nogil:
    return move % HISTORY_SLOTS


cdef inline Key table_key(const Game* game, const State* state, int depth) noexcept nogil:
    return state.key


cdef inline bint may_reduce(const Game* game, const State* state, Move move) noexcept nogil:
    return False


cdef inline bint pass_turn(const Game* game, const State* state, State* passed) noexcept nogil:
    """No null move: every lost position is a zugzwang."""
    return False
