"""What passes between Python's side and a compiled game.

Each compiled game exports one Kernel. Positions cross as *records*: bytes in the game's own
layout, of which the first is the side to move.
"""

from libc.stdint cimport int8_t

from base.known cimport Known
from base.lemmas cimport LemmaLog
from base.table cimport Table
from base.types cimport (
    MAX_DEPTH, MAX_PLY, MAX_RECORD, Key, Move, Score, Value, int64_t, uint8_t, uint16_t, uint64_t
)
from base.clock cimport Clock

cdef enum:
    BUSY_SLOTS = 4096
    HABIT_BYTES = 1 << 19

cdef enum Algorithm:
    MINIMAX
    ALPHABETA
    PVS

cdef enum Ordering:
    BEST_FIRST
    UNORDERED
    RANDOM_ORDER
    WORST_FIRST

cdef enum Evaluation:
    OWN_EVALUATION
    ZERO_EVALUATION
    USERS_EVALUATION

cdef struct Settings:
    Algorithm algorithm
    Ordering ordering
    Evaluation evaluation
    bint use_table
    bint selective    # quiescence, the game's candidate moves, and reuse of deeper entries
    bint exhaustive   # never leave out a move unless it is provably no better than another
    bint weak         # stop at the first proven win or loss, however long
    bint reductions
    bint null_move
    bint break_ties   # by the seed, among root moves of equal score
    uint64_t seed

cdef struct Counters:
    uint64_t cutoffs
    uint64_t first_move_cutoffs
    uint64_t probes
    uint64_t hits

cdef struct Line:
    int length
    uint16_t moves[MAX_PLY]

cdef struct Iteration:
    int depth
    Score score
    bint exact
    uint64_t nodes      # these three run from the start of the job
    int64_t finished
    Counters counters
    Line pv

cdef struct ProverTeam:
    # What the threads of one proof share besides the table. It only steers their move order.
    uint64_t busy[BUSY_SLOTS]   # marks of the children that are being searched
    int8_t habits[HABIT_BYTES]  # weights

cdef struct Job:
    # One thread's work on one position.
    const void* game
    const uint8_t* record
    Table table
    Clock clock
    Known known
    bint counts_plies  # for a module that serves games of both kinds
    int thread  # 0 for the thread whose answer counts

    # Depth-limited search; perft uses last_depth and leaves.
    Settings settings
    int first_depth
    int last_depth
    Move only_move  # search this root move alone, unless NO_MOVE
    int64_t started
    int iteration_count
    Iteration iterations[MAX_DEPTH]
    uint64_t leaves

    # A user's evaluation scores the record in `leaf`. If it fails, it stops the clock.
    Score (*evaluate)(void* evaluator, int record_size) noexcept nogil
    void* evaluator
    uint8_t leaf[MAX_RECORD]  # also what `known` is asked about

    # The prover narrows [lower, upper] until it is one value or leaves the window (alpha, beta).
    Value alpha
    Value beta
    Value lower
    Value upper
    ProverTeam* team   # NULL with one thread
    bint game_bounds   # False to confirm a result without the game's own theory
    bint stands_alone  # whether no other proof counts on meeting this one in the table
    bint has_many_kin  # whether thousands of proofs of like positions share the table with it
    LemmaLog lemma_log
    Line root_moves  # once stopped: the moves that the last test had to search, in its order

    Move move  # the best so far; for the prover, one that attains `lower`

cdef struct Kernel:
    size_t game_size
    size_t ply_size  # the most stack that a ply of any search takes
    bint needs_gil   # whether the searches must be called with the GIL held
    bint scores_count_plies
    void (*setup)(void* game, const int64_t* parameters) noexcept nogil

    int (*moves)(const void* game, const uint8_t* record, Move* moves) noexcept nogil
    int (*play)(const void* game, const uint8_t* record, Move move, uint8_t* child) noexcept nogil
    Score (*result)(const void* game, const uint8_t* record) noexcept nogil
    Score (*evaluate)(const void* game, const uint8_t* record) noexcept nogil
    Key (*key)(const void* game, const uint8_t* record) noexcept nogil
    Key (*key_after)(const void* game, const uint8_t* record, Move move) noexcept nogil

    # Each returns False if it could not get its memory.
    bint (*perft)(Job* job) noexcept nogil
    bint (*deepen)(Job* job) noexcept nogil

    # NULL in a game without a prover, which is solved by deepening.
    bint (*prove)(Job* job) noexcept nogil
    int (*proof_size)(const void* game, const uint8_t* record) noexcept nogil
    int (*plies_to_end)(const void* game, const uint8_t* record, Value value) noexcept nogil
