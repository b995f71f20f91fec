# What the depth-limited search asks of m,n,k games: an evaluation, and moves worth trying.

from libc.string cimport memset

from base.bits cimport count_bits, lowest_bit
from base.move_list cimport MoveList, add_move
from base.types cimport Key, Move, Score

cdef enum:
    HISTORY_SLOTS = 2 * MAX_MOVES
    TABLE_MIN_DEPTH = 1
    ASPIRATION_WINDOW = 16
    RANK_UNIT = 256


cdef inline int line_points(const Game* game, Board line, Board owner, Board other) noexcept nogil:
    """A line is worth nothing once blocked, and fourfold for each of its last few stones."""
    if line & other != 0:
        return 0
    return max(256 >> 2 * min(count_bits(line & ~owner), 4), 1)


cdef inline Score evaluate(const Game* game, const State* state) noexcept nogil:
    cdef Score score = 0
    cdef int i
    for i in range(game.line_count):
        score += line_points(game, game.lines[i], state.us, state.them)
        score -= line_points(game, game.lines[i], state.them, state.us)
    return score


cdef inline void weigh_cells(const Game* game, const State* state, int* points) noexcept nogil:
    """Give each empty cell the points of the lines that it would extend or block."""
    cdef Board cells, empty = empty_cells(game, state)
    cdef int i, worth
    memset(points, 0, game.size * sizeof(int))
    for i in range(game.line_count):
        worth = (
            3 * line_points(game, game.lines[i], state.us, state.them)
            + 2 * line_points(game, game.lines[i], state.them, state.us)
        )
        cells = game.lines[i] & empty
        while cells != 0:
            points[lowest_bit(cells)] += worth
            cells &= cells - 1


cdef inline void rank_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    cdef int points[MAX_MOVES]
    cdef int i
    weigh_cells(game, state, points)
    for i in range(options.count):
        options.ranks[i] = RANK_UNIT * points[options.moves[i]]


cdef inline void candidate_moves(
    const Game* game, const State* state, MoveList* options
) noexcept nogil:
    cdef Board urgent = urgent_cell(game, state)
    if urgent != 0:
        add_move(options, lowest_bit(urgent), 0)
    else:
        options.count = legal_moves(game, state, options.moves)
        rank_moves(game, state, options)


cdef inline bint is_forced(const Game* game, const State* state, int level) noexcept nogil:
    return urgent_cell(game, state) != 0


cdef inline void forcing_moves(
    const Game* game, const State* state, int level, MoveList* options
) noexcept nogil:
    """None: quiescence follows threats that stand, and leaves making new ones to the search."""


cdef inline int history_slot(const Game* game, const State* state, Move move) noexcept nogil:
    return 2 * move + state.turn


cdef inline Key table_key(const Game* game, const State* state, int depth) noexcept nogil:
    return state.key


cdef inline bint may_reduce(const Game* game, const State* state, Move move) noexcept nogil:
    return False


cdef inline bint pass_turn(const Game* game, const State* state, State* passed) noexcept nogil:
    return False
