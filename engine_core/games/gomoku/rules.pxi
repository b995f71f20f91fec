# k in a row on a board of up to 20x20. The record is the side to move and then the cells.
#
# A position knows the shapes that each player would make on each empty cell. A move changes them
# only along its own four strips, and the threats and the evaluation follow from those changes.

from libc.string cimport memcpy, memset

from base.bits cimport lowest_bit, unlikely
from base.hashing cimport fill_zobrist
from base.types cimport NO_MOVE, ONGOING, WIN, Key, Move, Score, int64_t, uint8_t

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
    int64_t worths[2]  # of all the empty cells; not kept where the network judges
    CellSet empty
    CellSet near  # to any stone
    CellSet threats[2][THREAT_KINDS]
    Strip stones[STRIPS][2]
    Units sums
    # Last, so that a smaller board copies less.
    Codes codes[MAX_MOVES]
    LineNumber lines[MAX_MOVES][4]

cdef Key ZOBRIST[2 * MAX_MOVES + 1]
fill_zobrist(ZOBRIST, 2 * MAX_MOVES + 1)
cdef Key SECOND_TO_MOVE = ZOBRIST[2 * MAX_MOVES]


cdef inline Code code_of(Codes codes, int player) noexcept nogil:
    return codes >> 16 * player


cdef inline const Traits* traits_of(
    const Game* game, const State* state, int cell, int player
) noexcept nogil:
    return &game.tables.traits[code_of(state.codes[cell], player)]


cdef inline bint can_make(const State* state, int player, int threat) noexcept nogil:
    return has_any(&state.threats[player][threat])


cdef inline Strip blocked_for(
    const Game* game, const State* state, int strip, int player
) noexcept nogil:
    return state.stones[strip][player ^ 1] | ~game.tables.on_board[strip]


cdef inline void set_codes(const Game* game, State* state, int cell, Codes codes) noexcept nogil:
    cdef Codes before = state.codes[cell]
    cdef const int64_t* worths = &game.tables.worths[0]
    cdef unsigned int changed
    cdef int player
    state.codes[cell] = codes
    if game.network == NULL:
        for player in range(2):
            state.worths[player] += worths[code_of(codes, player)] - worths[code_of(before, player)]
    if unlikely(fours_in(before) | fours_in(codes)):
        for player in range(2):
            changed = (
                game.tables.traits[code_of(before, player)].threats
                ^ game.tables.traits[code_of(codes, player)].threats
            )
            while changed != 0:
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
    if game.network != NULL:
        show_stone(game, state, cell, player)


cdef inline void reshape_strip(
    const Game* game, State* state, int cell, int direction
) noexcept nogil:
    """Bring up to date the empty cells that a new stone can affect in one direction."""
    cdef Crossing at = game.tables.crossings[cell][direction]
    cdef Strip first = state.stones[at.strip][0], second = state.stones[at.strip][1]
    cdef Strip outside = ~game.tables.on_board[at.strip]
    cdef Strip places = around(at.place, game.reach) & ~(first | second | outside)
    cdef int place, other, shift = 4 * direction, step = game.steps[direction]
    cdef Codes shapes, keep = ~(0x000F000FU << shift)
    while places != 0:
        place = lowest_bit(places)
        places &= places - 1
        other = cell + (place - at.place) * step
        shapes = shapes_at(game, first, second, outside, place)
        set_codes(game, state, other, state.codes[other] & keep | shapes << shift)


cdef inline void show_stone(const Game* game, State* state, int cell, int player) noexcept nogil:
    """Tell the network, for each cell that sees a new stone."""
    cdef Units sums = state.sums
    cdef Sight sight
    cdef int direction, offset, other, digit
    for direction in range(4):
        sight = game.tables.sights[cell][direction]
        for offset in range(-<int>sight.before, sight.after + 1):
            other = cell + offset * game.steps[direction]
            digit = game.tables.sights[other][direction].before - offset
            change_line(
                game.network, state.lines[other], direction, POWERS_OF_3[digit] << player, &sums
            )
    state.sums = sums


cdef Codes find_codes(const Game* game, const State* state, int cell) noexcept nogil:
    cdef Crossing at
    cdef const Strip* stones
    cdef Codes codes = 0
    cdef int direction
    for direction in range(4):
        at = game.tables.crossings[cell][direction]
        stones = state.stones[at.strip]
        codes |= shapes_at(
            game, stones[0], stones[1], ~game.tables.on_board[at.strip], at.place
        ) << 4 * direction
    return codes


cdef void read_record(const Game* game, const uint8_t* record, State* state) noexcept nogil:
    cdef int cell, direction
    cdef Code code
    memset(state, 0, sizeof(State))
    state.turn = record[0] & 1
    state.key = SECOND_TO_MOVE if state.turn else 0
    state.empty_count = game.size
    state.last_move[0] = state.last_move[1] = NO_MOVE
    for cell in range(game.size):
        toggle(&state.empty, cell)
        for direction in range(4):
            state.lines[cell][direction] = game.tables.sights[cell][direction].bare
    for cell in range(game.size):
        if record[1 + cell] != 0:
            add_stone(game, state, cell, record[1 + cell] == 2)
    for cell in range(game.size):
        if record[1 + cell] == 0:
            set_codes(game, state, cell, find_codes(game, state, cell))
        elif record[1 + cell] == 2 - state.turn:
            code = code_of(find_codes(game, state, cell), state.turn ^ 1)
            state.is_won |= game.tables.traits[code].best == FIVE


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


cdef Key key_after(const State* state, Move move) noexcept nogil:
    return state.key ^ SECOND_TO_MOVE ^ ZOBRIST[2 * move + state.turn]


cdef void play(const Game* shared, const State* state, Move move, State* child) noexcept nogil:
    cdef Game game = shared[0]  # a local copy, which writes to the child cannot alias
    cdef int direction
    memcpy(child, state, <const char*>&state.codes[game.size] - <const char*>state)
    if game.network != NULL:
        memcpy(child.lines, state.lines, game.size * sizeof(state.lines[0]))
    child.is_won = traits_of(&game, state, move, state.turn).best == FIVE
    child.last_move[state.turn] = move
    child.turn = state.turn ^ 1
    child.key ^= SECOND_TO_MOVE
    add_stone(&game, child, move, state.turn)
    set_codes(&game, child, move, 0)
    for direction in range(4):
        reshape_strip(&game, child, move, direction)


cdef inline void undo(const Game* game, const State* state, Move move) noexcept nogil:
    """Nothing to do: `play` leaves the parent as it was."""
