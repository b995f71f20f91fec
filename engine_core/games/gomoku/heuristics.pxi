# What the depth-limited search asks of Gomoku: an evaluation, and moves worth trying.

from libc.stdlib cimport abs as distance

from base.bits cimport count_bits
from base.move_list cimport MoveList, add_move
from base.types cimport NO_MOVE, Key, Move, Score, int64_t

cdef enum:
    HISTORY_SLOTS = 2 * MAX_MOVES
    TABLE_MIN_DEPTH = 1
    ASPIRATION_WINDOW = 30
    FUTILITY_MARGIN = 0

    WORTH_PER_POINT = 16
    WEIGHT_PER_POINT = 328  # so that both judges give 200 points for a unit of log odds
    MAX_EVALUATION = 6000
    RANK_UNIT = 8

    FREE_ANSWERS = 3     # a longer list of answers to a three holds fours, which can go on and on
    ANY_FOUR_LEVELS = 2  # this far past the depth limit, a four must follow from the last one


cdef inline Score evaluate(const Game* game, const State* state) noexcept nogil:
    cdef Units thought
    cdef int lead, waiting
    if game.network == NULL:
        waiting = (state.worths[state.turn ^ 1] + (<int64_t>1 << 31)) >> 32
        lead = (<int>state.worths[state.turn] - waiting) // WORTH_PER_POINT
    else:
        thought = think(&game.network.heads[state.turn], &state.sums)
        lead = weigh(game.network.heads[state.turn].scoring, &thought) // WEIGHT_PER_POINT
    return max(-MAX_EVALUATION, min(lead, <int>MAX_EVALUATION))


cdef inline int rank_of(const Game* game, const State* state, Move move) noexcept nogil:
    return RANK_UNIT * (
        traits_of(game, state, move, state.turn).figures[ATTACK]
        + traits_of(game, state, move, state.turn ^ 1).figures[DEFENCE]
    )


cdef inline CellSet near_cells(const Game* game, const State* state) noexcept nogil:
    cdef CellSet cells
    cdef int i
    for i in range(SET_WORDS):
        cells.words[i] = state.near.words[i] & state.empty.words[i]
    if state.empty_count == game.size:
        include_cell(&cells, game.height // 2 * game.width + game.width // 2)
    return cells


cdef inline void rank_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    cdef CellSet cells
    cdef int i
    if options.moves[0] == NO_MOVE:
        cells = near_cells(game, state)
        list_cells(&cells, options.moves)
    if game.network == NULL or options.count == 1:
        for i in range(options.count):
            options.ranks[i] = rank_of(game, state, options.moves[i])
        return
    cdef const Head* head = &game.network.heads[state.turn]
    cdef Units features, taste = run_layer(&head.ranking, think(head, &state.sums), -MAX_UNIT)
    for i in range(options.count):
        features = features_of(game.network, state.lines[options.moves[i]])
        options.ranks[i] = weigh(taste.each, &features) >> 1


cdef void candidate_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    """What the threats allow, or else the cells near the stones.

    Answers to a four or a three cost no depth, so a chain of threats is seen twice as far ahead.
    """
    cdef CellSet cells
    cdef int i
    cdef Move move = only_move(state)
    if move != NO_MOVE:
        add_move(options, move, 0)
        options.is_free = True
        return
    options.fastest_win = 5  # a win in three plies starts with a double four
    if faces_three(state):
        options.count = answers_to_three(game, state, options.moves)
        options.is_free = options.count <= FREE_ANSWERS
    else:
        options.moves[0] = NO_MOVE  # most nodes never need the list, so `rank_moves` makes it
        cells = near_cells(game, state)
        for i in range(SET_WORDS):
            options.count += count_bits(cells.words[i])
        options.complete = options.count == state.empty_count
    options.unranked = True


cdef inline bint is_forced(const Game* game, const State* state, int level) noexcept nogil:
    """Later open threes are left to the evaluation: answering them too plays worse."""
    return only_move(state) != NO_MOVE or (level == 0 and faces_three(state))


cdef inline bint follows_from(const Game* game, Move move, Move earlier) noexcept nogil:
    """Whether two cells can lie in one window."""
    cdef const Crossing* here = game.tables.crossings[move]
    cdef const Crossing* there = game.tables.crossings[earlier]
    cdef int i
    for i in range(4):
        if here[i].strip == there[i].strip:
            return distance(here[i].place - there[i].place) < game.k
    return False


cdef void forcing_moves(
    const Game* game, const State* state, int level, MoveList* options
) noexcept nogil:
    """Continuous fours.

    A four that makes nothing in another direction leads nowhere, and is left to the full search.
    """
    cdef Move moves[MAX_MOVES]
    cdef int i, us = state.turn
    for i in range(list_cells(&state.threats[us][MAKES_FOUR], moves)):
        if traits_of(game, state, moves[i], us).second >= OPEN_TWO and (
            level < ANY_FOUR_LEVELS or follows_from(game, moves[i], state.last_move[us])
        ):
            add_move(options, moves[i], rank_of(game, state, moves[i]))


cdef inline int history_slot(const Game* game, const State* state, Move move) noexcept nogil:
    return 2 * move + state.turn


cdef inline Key table_key(const Game* game, const State* state, int depth) noexcept nogil:
    return state.key


cdef inline bint may_reduce(const Game* game, const State* state, Move move) noexcept nogil:
    """Threats too: their replies cost no depth, which is favour enough."""
    return not faces_three(state)


cdef inline bint pass_turn(const Game* game, const State* state, State* passed) noexcept nogil:
    """An extra stone never hurts, except under the exact rule, where it can spoil a line."""
    if game.exact or only_move(state) != NO_MOVE or faces_three(state):
        return False
    passed[0] = state[0]
    passed.turn ^= 1
    passed.key ^= SECOND_TO_MOVE
    return True
