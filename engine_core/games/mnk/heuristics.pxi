# What the depth-limited search asks of m,n,k games: an evaluation, and moves worth trying.

from base.bits cimport lowest_bit
from base.move_list cimport MoveList, add_move
from base.types cimport Key, Move, Score

cdef enum:
    HISTORY_SLOTS = 2 * MAX_MOVES
    TABLE_MIN_DEPTH = 1
    ASPIRATION_WINDOW = 16
    FUTILITY_MARGIN = 0
    RANK_UNIT = 4


cdef inline Score evaluate(const Game* game, const State* state) noexcept nogil:
    return state.lead


cdef void rank_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    """By the lines that a move extends or blocks."""
    cdef int weights[MAX_LINES]
    cdef Board line, empty = empty_cells(game, state)
    cdef int i
    for i in range(game.line_count):
        line = game.lines[i]
        weights[i] = line_weight(line, empty) * (
            3 * (line & state.them == 0) + 2 * (line & state.us == 0)
        )
    for i in range(options.count):
        options.ranks[i] = RANK_UNIT * cell_weight(game, weights, options.moves[i])


cdef void candidate_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    cdef Survey ours, theirs
    if urgent_cell(state) != 0:
        add_move(options, lowest_bit(urgent_cell(state)), 0)
        return
    survey_lines(game, state, &ours, &theirs)
    options.count = list_cells(sensible_cells(game, state, &ours, &theirs), options.moves)
    options.fastest_win = 2 * ours.moves_needed - 1
    options.unranked = True


cdef inline bint is_forced(const Game* game, const State* state, int level) noexcept nogil:
    return state.our_threats | state.their_threats != 0


cdef inline void forcing_moves(
    const Game* game, const State* state, int level, MoveList* options
) noexcept nogil:
    """None: quiescence follows threats that stand, and leaves making new ones to the search."""


cdef inline int history_slot(const Game* game, const State* state, Move move) noexcept nogil:
    return 2 * move + state.turn


cdef inline Key table_key(const Game* game, const State* state, int depth) noexcept nogil:
    return state.key


cdef inline bint may_reduce(const Game* game, const State* state, Move move) noexcept nogil:
    """Never: on boards this small, reductions gain nothing in a match."""
    return False


cdef inline bint pass_turn(const Game* game, const State* state, State* passed) noexcept nogil:
    """There is no zugzwang: an extra stone never hurts."""
    if urgent_cell(state) != 0:
        return False
    passed[0] = State(
        us=state.them, them=state.us, our_threats=0, their_threats=0,
        key=state.key ^ SECOND_TO_MOVE, turn=state.turn ^ 1, lead=-state.lead, is_won=False,
    )
    return True
