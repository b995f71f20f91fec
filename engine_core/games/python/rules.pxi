# The search's hooks for a game written in Python.
#
# The GIL is held for the whole search (see modules/python_game.pyx), so `with gil` costs little.

from base.move_list cimport MoveList, add_move
from base.types cimport ONGOING, Key, Move, Score, int64_t, uint8_t
from base.users cimport NOISY_PLIES, rank_of_listed, rank_of_ranked

cdef enum:
    HAS_CYCLES = 1
    HAS_EXTRA_TURNS = 1
    SCORES_COUNT_PLIES = 1
    HISTORY_SLOTS = 4096
    TABLE_MIN_DEPTH = 1  # any node costs more than a probe
    ASPIRATION_WINDOW = 32

cdef struct Game:
    void* walker

cdef struct State:
    Key key
    int turn
    int ply  # where the walker keeps the user's state
    Score result


cdef void setup(Game* game, const int64_t* parameters) noexcept nogil:
    game.walker = <void*>parameters[0]


cdef void read_record(const Game* game, const uint8_t* record, State* state) noexcept with gil:
    """Start at the walker's root: a record has no room for an object."""
    cdef Walker walker = <Walker>game.walker
    state[0] = State(walker.root_key, record[0], 0, 0)
    try:
        state.result = walker.hooks.result_of(walker.states[0])
        if state.result == ONGOING:
            walker.moves[0] = walker.hooks.numbered_moves(walker.states[0])
    except BaseException as error:
        walker.fail(error)


cdef int write_record(const Game* game, const State* state, uint8_t* record) noexcept nogil:
    record[0] = state.turn
    return 1


cdef inline Score result(const Game* game, const State* state) noexcept nogil:
    return state.result


cdef int legal_moves(const Game* game, const State* state, Move* moves) noexcept with gil:
    cdef Walker walker = <Walker>game.walker
    cdef int count = 0
    moves[0] = 0  # the search counts on a move, even after a failure
    try:
        if walker.error is None:
            if state.ply > 0:
                walker.moves[state.ply] = walker.hooks.numbered_moves(walker.states[state.ply])
            for number in <dict>walker.moves[state.ply]:
                moves[count] = number
                count += 1
    except BaseException as error:
        walker.fail(error)
    return max(count, 1)


cdef int count_moves(const Game* game, const State* state) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    return legal_moves(game, state, moves)


cdef void play(const Game* game, const State* state, Move move, State* child) noexcept with gil:
    cdef Walker walker = <Walker>game.walker
    cdef Hooks hooks = walker.hooks
    child[0] = State(0, 0, state.ply + 1, 0)
    if walker.error is not None:
        return
    try:
        current = walker.states[state.ply]
        chosen = walker.moves[state.ply][move]
        if hooks.undo is None:
            current = walker.states[child.ply] = hooks.child_of(current, chosen)
        else:
            walker.undo_notes[state.ply] = hooks.play(current, chosen)
        child.turn = hooks.turn_of(current)
        child.result = hooks.result_of(current)
        own_key = hooks.key_of(current) if walker.has_keys else None
        child.key = position_key(own_key, child.turn, state.key, move)
    except BaseException as error:
        walker.fail(error)


cdef void undo(const Game* game, const State* state, Move move) noexcept with gil:
    cdef Walker walker = <Walker>game.walker
    if walker.hooks.undo is None or walker.error is not None:
        return
    try:
        walker.hooks.undo(
            walker.states[state.ply], walker.moves[state.ply][move], walker.undo_notes[state.ply]
        )
    except BaseException as error:
        walker.fail(error)


cdef Score evaluate(const Game* game, const State* state) noexcept with gil:
    cdef Walker walker = <Walker>game.walker
    try:
        if walker.error is None:
            return walker.hooks.score_of(walker.states[state.ply])
    except BaseException as error:
        walker.fail(error)
    return 0


cdef void rank_moves(const Game* game, const State* state, MoveList* options) noexcept with gil:
    cdef Walker walker = <Walker>game.walker
    cdef int i
    for i in range(options.count):
        options.ranks[i] = rank_of_listed(i)
    if walker.hooks.rank is None or walker.error is not None:
        return
    try:
        current, numbered = walker.states[state.ply], walker.moves[state.ply]
        # Only the order counts, so a rank may be anything that sorts.
        ranks = [
            walker.hooks.rank(current, numbered[options.moves[i]]) for i in range(options.count)
        ]
        levels = sorted(set(ranks))
        for i in range(options.count):
            options.ranks[i] = rank_of_ranked(i, levels.index(ranks[i]))
    except BaseException as error:
        walker.fail(error)


cdef void candidate_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    options.count = legal_moves(game, state, options.moves)
    rank_moves(game, state, options)


cdef void forcing_moves(
    const Game* game, const State* state, int level, MoveList* options
) noexcept with gil:
    cdef Walker walker = <Walker>game.walker
    if walker.hooks.is_noisy is None or level >= NOISY_PLIES or walker.error is not None:
        return
    try:
        current = walker.states[state.ply]
        walker.moves[state.ply] = walker.hooks.numbered_moves(current)
        for number, move in (<dict>walker.moves[state.ply]).items():
            if walker.hooks.is_noisy(current, move):
                add_move(options, number, 0)
    except BaseException as error:
        walker.fail(error)
    if options.count > 1:
        rank_moves(game, state, options)
