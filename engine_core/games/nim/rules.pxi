# Nim and subtraction games: take stones from one heap.
#
# The record is the side to move, the number of heaps in two bytes, and each heap in eight, low
# byte first. With n heaps, the move that takes `count` from heap h is `(count - 1) * n + h`.
#
# Heaps can have more moves than a list holds, or than a Move can number. Python's side answers for
# those positions by formula and never searches them; here the list is merely cut short.

from base.hashing cimport scramble
from base.types cimport NO_MOVE, ONGOING, WIN, Key, Move, Score, int64_t, uint8_t, uint64_t

cdef enum:
    MAX_HEAPS = 500
    MAX_AMOUNTS = 60
    MAX_MOVES = 512
    HAS_CYCLES = 0
    HAS_EXTRA_TURNS = 0
    SCORES_COUNT_PLIES = 1

cdef struct Game:
    bint misere
    int amount_count              # 0 in Nim, where any amount may be taken
    uint64_t amounts[MAX_AMOUNTS]  # in ascending order
    int heap_count
    uint64_t heaps[MAX_HEAPS]

cdef struct State:
    Key key
    int turn


cdef void setup(Game* game, const int64_t* parameters) noexcept nogil:
    """The parameters are misère, the number of amounts, and the amounts."""
    cdef int i
    game.misere, game.amount_count = parameters[0], parameters[1]
    for i in range(game.amount_count):
        game.amounts[i] = parameters[2 + i]


cdef inline Key heap_key(int heap, uint64_t size) noexcept nogil:
    """Zobrist's table would need a row for every size, so its entries are computed."""
    return scramble(scramble(heap) + size)


cdef void read_record(Game* game, const uint8_t* record, State* state) noexcept nogil:
    cdef int heap, byte
    state.turn = record[0] & 1
    state.key = scramble(MAX_HEAPS) if state.turn else 0
    game.heap_count = record[1] | record[2] << 8
    for heap in range(game.heap_count):
        game.heaps[heap] = 0
        for byte in range(8):
            game.heaps[heap] |= <uint64_t>record[3 + 8 * heap + byte] << 8 * byte
        state.key ^= heap_key(heap, game.heaps[heap])


cdef int write_record(const Game* game, const State* state, uint8_t* record) noexcept nogil:
    cdef int heap, byte
    record[0], record[1], record[2] = state.turn, game.heap_count & 0xFF, game.heap_count >> 8
    for heap in range(game.heap_count):
        for byte in range(8):
            record[3 + 8 * heap + byte] = <uint8_t>(game.heaps[heap] >> 8 * byte)
    return 3 + 8 * game.heap_count


cdef inline uint64_t amount(const Game* game, int index) noexcept nogil:
    return game.amounts[index] if game.amount_count else <uint64_t>(index + 1)


cdef inline Score result(const Game* game, const State* state) noexcept nogil:
    cdef int heap
    for heap in range(game.heap_count):
        if game.heaps[heap] >= amount(game, 0):
            return ONGOING
    return WIN if game.misere else -WIN


cdef inline int legal_moves(const Game* game, const State* state, Move* moves) noexcept nogil:
    cdef int heap, index, count = 0
    cdef uint64_t move
    for heap in range(game.heap_count):
        for index in range(game.amount_count or MAX_MOVES):
            move = (amount(game, index) - 1) * game.heap_count + heap
            if amount(game, index) > game.heaps[heap] or move >= NO_MOVE or count == MAX_MOVES:
                break
            moves[count] = move
            count += 1
    return count


cdef inline int count_moves(const Game* game, const State* state) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    return legal_moves(game, state, moves)


cdef inline void play(Game* game, const State* state, Move move, State* child) noexcept nogil:
    cdef int heap = move % game.heap_count
    child.turn = state.turn ^ 1
    child.key = state.key ^ scramble(MAX_HEAPS) ^ heap_key(heap, game.heaps[heap])
    game.heaps[heap] -= 1 + move // game.heap_count
    child.key ^= heap_key(heap, game.heaps[heap])


cdef inline void undo(Game* game, const State* state, Move move) noexcept nogil:
    game.heaps[move % game.heap_count] += 1 + move // game.heap_count
