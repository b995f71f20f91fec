# k in a row on a board of up to 20x20. The record is the side to move and then the cells.
#
# A position knows the shapes that each player would make on each empty cell. A move changes them
# only along its own four strips, and the threats and the evaluation follow from those changes.

from libc.string cimport memcpy, memset

from base.bits cimport lowest_bit, unlikely
from base.hashing cimport fill_zobrist
from base.types cimport NO_MOVE, ONGOING, WIN, Key, Move, Score, uint8_t

cdef enum:
    HAS_CYCLES = 0
    HAS_EXTRA_TURNS = 0
    SCORES_COUNT_PLIES = 1

# Arrays of two are indexed by player.
cdef struct State:
    Key key
    int turn
    int empty_count
    bint is_won  # by the player who moved last
    Move last_move[2]  # NO_MOVE if it came before the search began
    int worth[2][2]    # of all the empty cells: MOVING and WAITING
    CellSet empty
    CellSet near  # to any stone
    CellSet threats[2][THREAT_KINDS]
    Strip stones[STRIPS][2]
    Code codes[MAX_MOVES][2]  # last, so that a smaller board copies less

cdef Key ZOBRIST[2 * MAX_MOVES + 1]
fill_zobrist(ZOBRIST, 2 * MAX_MOVES + 1)
cdef Key SECOND_TO_MOVE = ZOBRIST[2 * MAX_MOVES]


cdef inline const Traits* traits_of(
    const Game* game, const State* state, int cell, int player
) noexcept nogil:
    return &game.tables.traits[state.codes[cell][player]]


cdef inline bint can_make(const State* state, int player, int threat) noexcept nogil:
    return has_any(&state.threats[player][threat])


cdef inline Strip blocked_for(
    const Game* game, const State* state, int strip, int player
) noexcept nogil:
    return state.stones[strip][player ^ 1] | ~game.tables.on_board[strip]


cdef inline void set_code(
    const Game* game, State* state, int cell, int player, Code code
) noexcept nogil:
    cdef const Traits* old = traits_of(game, state, cell, player)
    cdef const Traits* new = &game.tables.traits[code]
    cdef unsigned int changed = old.threats ^ new.threats
    state.codes[cell][player] = code
    state.worth[player][MOVING] += new.figures[MOVING] - old.figures[MOVING]
    state.worth[player][WAITING] += new.figures[WAITING] - old.figures[WAITING]
    while unlikely(changed != 0):
        toggle(&state.threats[player][lowest_bit(changed)], cell)
        changed &= changed - 1


cdef inline void add_stone(const Game* game, State* state, int cell, int player) noexcept nogil:
    """Put a stone down, leaving the shapes as they were."""
    cdef const Crossing* crossings = game.tables.crossings[cell]
    cdef int i
    state.key ^= ZOBRIST[2 * cell + player]
    state.empty_count -= 1
    toggle(&state.empty, cell)
    for i in range(SET_WORDS):
        state.near.words[i] |= game.tables.near[cell].words[i]
    for i in range(4):
        state.stones[crossings[i].strip][player] |= <Strip>1 << crossings[i].place


cdef inline void reshape_strip(
    const Game* game, State* state, int cell, int direction
) noexcept nogil:
    """Bring up to date the empty cells that a new stone can affect in one direction."""
    cdef Crossing at = game.tables.crossings[cell][direction]
    cdef Strip first = state.stones[at.strip][0], second = state.stones[at.strip][1]
    cdef Strip outside = ~game.tables.on_board[at.strip]
    cdef Strip places = around(at.place, game.reach) & ~(first | second | outside)
    cdef int place, other, shift = 4 * direction, step = game.steps[direction]
    cdef Code keep = ~(15 << shift), for_first, for_second
    while places != 0:
        place = lowest_bit(places)
        places &= places - 1
        other = cell + (place - at.place) * step
        for_first = shape_at(game, first, second | outside, place) << shift
        for_second = shape_at(game, second, first | outside, place) << shift
        set_code(game, state, other, 0, state.codes[other][0] & keep | for_first)
        set_code(game, state, other, 1, state.codes[other][1] & keep | for_second)


cdef Code find_code(const Game* game, const State* state, int cell, int player) noexcept nogil:
    cdef Crossing at
    cdef Strip blocked
    cdef Code code = 0
    cdef int direction
    for direction in range(4):
        at = game.tables.crossings[cell][direction]
        blocked = blocked_for(game, state, at.strip, player)
        code |= shape_at(game, state.stones[at.strip][player], blocked, at.place) << 4 * direction
    return code


cdef void read_record(const Game* game, const uint8_t* record, State* state) noexcept nogil:
    cdef int cell, player
    memset(state, 0, sizeof(State))
    state.turn = record[0] & 1
    state.key = SECOND_TO_MOVE if state.turn else 0
    state.empty_count = game.size
    state.last_move[0] = state.last_move[1] = NO_MOVE
    for cell in range(game.size):
        toggle(&state.empty, cell)
        if record[1 + cell] != 0:
            add_stone(game, state, cell, record[1 + cell] == 2)
    for cell in range(game.size):
        if record[1 + cell] == 0:
            for player in range(2):
                set_code(game, state, cell, player, find_code(game, state, cell, player))
        elif record[1 + cell] == 2 - state.turn:
            state.is_won |= (
                game.tables.traits[find_code(game, state, cell, state.turn ^ 1)].best == FIVE
            )


cdef int write_record(const Game* game, const State* state, uint8_t* record) noexcept nogil:
    cdef Crossing at
    cdef int cell
    record[0] = state.turn
    for cell in range(game.size):
        at = game.tables.crossings[cell][0]
        record[1 + cell] = (
            (state.stones[at.strip][0] >> at.place & 1)
            + 2 * (state.stones[at.strip][1] >> at.place & 1)
        )
    return 1 + game.size


cdef inline Score result(const Game* game, const State* state) noexcept nogil:
    return -WIN if state.is_won else 0 if state.empty_count == 0 else ONGOING


cdef inline int count_moves(const Game* game, const State* state) noexcept nogil:
    return state.empty_count


cdef inline int legal_moves(const Game* game, const State* state, Move* moves) noexcept nogil:
    return list_cells(&state.empty, moves)


cdef void play(const Game* shared, const State* state, Move move, State* child) noexcept nogil:
    cdef Game game = shared[0]  # a local copy, which writes to the child cannot alias
    cdef int direction
    memcpy(child, state, sizeof(State) - (MAX_MOVES - game.size) * 2 * sizeof(Code))
    child.is_won = traits_of(&game, state, move, state.turn).best == FIVE
    child.last_move[state.turn] = move
    child.turn = state.turn ^ 1
    child.key ^= SECOND_TO_MOVE
    add_stone(&game, child, move, state.turn)
    set_code(&game, child, move, 0, 0)
    set_code(&game, child, move, 1, 0)
    for direction in range(4):
        reshape_strip(&game, child, move, direction)


cdef inline void undo(const Game* game, const State* state, Move move) noexcept nogil:
    """Nothing to do: `play` leaves the parent as it was."""
