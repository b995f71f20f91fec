# What the depth-limited search asks of Tic-Tac-Two: an evaluation, and moves worth trying.

from base.bits cimport count_bits, lowest_bit
from base.hashing cimport scramble
from base.move_list cimport MoveList, add_move
from base.types cimport NO_MOVE, Key, Move, Score

cdef enum:
    HISTORY_SLOTS = 2 * (MAX_CELLS * (1 + MAX_CELLS) + DIRECTIONS)
    TABLE_MIN_DEPTH = 1
    ASPIRATION_WINDOW = 16
    FUTILITY_MARGIN = 0
    PIECE_POINTS = 12  # a piece on the board can do all that one in hand can, and blocks
    PLACING_RANK = 512
    PACKED_CELLS = 29


cdef inline int line_points(Board line, Board owner, Board other) noexcept nogil:
    """A line is worth nothing once blocked, and fourfold for each of its last few pieces."""
    return 0 if line & other != 0 else 64 >> 2 * min(count_bits(line & ~owner), 4)


cdef inline Score evaluate(const Game* game, const State* state) noexcept nogil:
    cdef Board us = state.us >> state.corner, them = state.them >> state.corner
    cdef Score score = PIECE_POINTS * (count_bits(state.us) - count_bits(state.them))
    cdef int i
    for i in range(game.line_count):
        score += line_points(game.lines[i], us, them) - line_points(game.lines[i], them, us)
    return score


cdef inline Move winning_move(const Game* game, const State* state) noexcept nogil:
    """A move that wins at once, or NO_MOVE."""
    cdef Board line, missing, spare, shifts = game.shifts[state.corner]
    cdef Board targets = open_cells(game, state)
    cdef bint moving = is_unlocked(game, state)
    cdef int i, corner
    for i in range(game.line_count):
        line = game.lines[i] << state.corner
        missing = line & ~state.us
        if missing & (missing - 1) == 0 and missing & targets != 0:
            spare = state.us & ~line
            if may_place(game, state):
                return lowest_bit(missing)
            if moving and spare != 0:
                return game.size * (1 + lowest_bit(spare)) + lowest_bit(missing)
    while moving and shifts != 0:
        corner = state.corner + game.steps[lowest_bit(shifts)]
        if shows_line(game, state.us, corner) and not shows_line(game, state.them, corner):
            return game.first_shift + lowest_bit(shifts)
        shifts &= shifts - 1
    return NO_MOVE


cdef inline void rank_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    cdef int i
    for i in range(options.count):
        options.ranks[i] = PLACING_RANK if options.moves[i] < game.size else 0


cdef inline void candidate_moves(
    const Game* game, const State* state, MoveList* options
) noexcept nogil:
    cdef Move win = winning_move(game, state)
    if win != NO_MOVE:
        add_move(options, win, 0)
    else:
        options.count = legal_moves(game, state, options.moves)
        options.unranked = True


cdef inline bint is_forced(const Game* game, const State* state, int level) noexcept nogil:
    return winning_move(game, state) != NO_MOVE


cdef inline void forcing_moves(
    const Game* game, const State* state, int level, MoveList* options
) noexcept nogil:
    """None: a threat has too many answers to follow past the depth limit."""


cdef inline int history_slot(const Game* game, const State* state, Move move) noexcept nogil:
    return 2 * move + state.turn


cdef inline Key table_key(const Game* game, const State* state, int depth) noexcept nogil:
    """A bijection where the position fits in a word, so that no proof rests on a collision."""
    if game.size > PACKED_CELLS:
        return state.key
    return scramble(
        ((state.us << PACKED_CELLS | state.them) << 5 | state.corner) << 1 | state.turn
    )


cdef inline bint may_reduce(const Game* game, const State* state, Move move) noexcept nogil:
    """Never, so that a search finds every win within its depth."""
    return False


cdef inline bint pass_turn(const Game* game, const State* state, State* passed) noexcept nogil:
    return False
