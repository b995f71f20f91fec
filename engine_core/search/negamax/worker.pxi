# One thread's state in the depth-limited search, and the steps that every kind of node shares.

from base.bits cimport unlikely
from base.job cimport Counters, Job, Line, Settings
from base.table cimport Table
from base.types cimport DECISIVE, EITHER, MAX_PLY, ONGOING, WIN, Key, Move, Score, uint64_t
from base.clock cimport Clock, count_node

cdef enum:
    NO_ANCHOR = MAX_PLY + 1

# What a score rests on, besides the rules.
cdef struct Doubt:
    bint guessed  # an evaluation, or the hope that a skipped move is no good
    int anchor    # the earliest ply of the current path that a repetition went back to

cdef struct Worker:
    Game game  # a copy of its own, since a game may keep its board here
    Table table
    Settings settings
    Job* job
    Clock* clock
    Counters counters
    Doubt doubt  # of the score that was returned last
    uint64_t random
    int root_depth
    int known_plies    # of the job's source of known scores
    int null_move_ply  # no null move is tried before this ply
    int history[HISTORY_SLOTS]
    Move killers[MAX_PLY][2]
    # The rest is written before it is read.
    Key path[MAX_PLY + 1]
    Line lines[MAX_PLY + 1]


cdef inline Score certain(Worker* worker, Score score) noexcept nogil:
    worker.doubt = Doubt(False, NO_ANCHOR)
    return score


cdef inline Score guess(Worker* worker, Score score) noexcept nogil:
    worker.doubt = Doubt(True, NO_ANCHOR)
    return score


cdef inline void add_doubt(Doubt* total, Doubt doubt) noexcept nogil:
    total.guessed |= doubt.guessed
    if HAS_CYCLES:
        total.anchor = min(total.anchor, doubt.anchor)


cdef inline bint counts_plies(const Worker* worker) noexcept nogil:
    return worker.job.counts_plies if <int>SCORES_COUNT_PLIES == EITHER else SCORES_COUNT_PLIES


cdef inline Score from_node(const Worker* worker, Score score, int ply) noexcept nogil:
    """Recount a decisive score from the root, given one counted from the node at this ply."""
    if counts_plies(worker) and score >= DECISIVE:
        return score - ply
    if counts_plies(worker) and score <= -DECISIVE:
        return score + ply
    return score


cdef inline Score to_node(const Worker* worker, Score score, int ply) noexcept nogil:
    return from_node(worker, score, -ply)


cdef inline bint repeats_path(Worker* worker, const State* state, int ply) noexcept nogil:
    """Whether the position stands earlier on the path, which is scored as a draw.

    That loses no win: the fastest one never comes back to a position.
    """
    cdef int earlier
    worker.path[ply] = state.key
    for earlier in range(ply - 1, -1, -1):
        if worker.path[earlier] == state.key:
            worker.doubt = Doubt(False, earlier)
            return True
    return False


# A module whose records are dear to write may set this, to spare most nodes the lookup.
cdef bint (*may_be_known)(const State* state) noexcept nogil


cdef Score known_score(Worker* worker, const State* state) noexcept nogil:
    cdef Job* job = worker.job
    if may_be_known != NULL and not may_be_known(state):
        return ONGOING
    write_record(&worker.game, state, job.leaf)
    return job.known.look_up(job.known.data, job.leaf)


cdef inline Score enter_node(
    Worker* worker, const State* state, Score alpha, Score beta, int ply
) noexcept nogil:
    """Count a node. Return its score if that takes no search, and otherwise ONGOING."""
    worker.lines[ply].length = 0
    if count_node(worker.clock) and worker.clock.stopped:
        return guess(worker, 0)  # no deeper, as it may be the stack that has run out
    cdef Score score = result(&worker.game, state)
    if score != ONGOING:
        return certain(worker, from_node(worker, score, ply))
    if HAS_CYCLES and worker.settings.selective and repeats_path(worker, state, ply):
        # A margin would pass for proven, though it holds only after this path.
        return 0 if counts_plies(worker) else guess(worker, estimate(worker, state))
    if unlikely(ply <= worker.known_plies):
        score = known_score(worker, state)
        if score != ONGOING:
            return certain(worker, from_node(worker, score, ply))
    if counts_plies(worker) and worker.settings.selective:
        # The game lasts another ply at least, so nothing here beats a faster win already found.
        if WIN - ply - 1 <= alpha:
            return certain(worker, WIN - ply - 1)
        if ply + 1 - WIN >= beta:
            return certain(worker, ply + 1 - WIN)
    if ply >= MAX_PLY - 1:
        return guess(worker, estimate(worker, state))
    return ONGOING


cdef inline void extend_line(Worker* worker, int ply, Move move) noexcept nogil:
    """Make this node's best line the move and then its child's best line."""
    cdef Line* line = &worker.lines[ply]
    cdef const Line* rest = &worker.lines[ply + 1]
    cdef int i
    line.moves[0] = move
    for i in range(rest.length):
        line.moves[i + 1] = rest.moves[i]
    line.length = rest.length + 1


cdef inline bint keeps_turn(const State* state, const State* child) noexcept nogil:
    return HAS_EXTRA_TURNS and child.turn == state.turn
