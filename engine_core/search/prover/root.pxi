# Finds a position's value by a series of null-window proofs, and exports the prover.

from libc.string cimport memset

from base.checks cimport check
from base.clock cimport announce
from base.job cimport Job
from base.platform cimport allocate_lines, free_lines
from base.table cimport CACHED_BUCKETS
from base.types cimport MAX_PLY

cdef enum:
    FIRST_SLICE = 64        # nodes; the two ends and the middle take turns in growing slices
    ENDS_SHARE = 6          # the ends' nodes for each of the middle's, until the winner is known
    FAVOUR = 32             # the likelier end's nodes for each of the other's
    CACHED_NODES = 1 << 17  # a proof that takes more was not small after all

cdef uint64_t NO_LIMIT = <uint64_t>1 << 62

cdef struct QuickEnds:
    uint64_t budget
    uint64_t spent
    uint64_t last_cost[2]  # of a test for a quick loss, and for a quick win


cdef bint narrow_bounds(Job* job) noexcept nogil:
    """Narrow the job's bounds until they meet or leave its window, or the clock stops."""
    cdef Prover* prover = <Prover*>allocate_lines(sizeof(Prover))
    if prover == NULL:
        return False
    prover.game = (<const Game*>job.game)[0]
    prover.game.game_bounds = job.game_bounds
    prover.table = job.table
    prover.clock = &job.clock
    prover.known = job.known
    prover.team = job.team
    prover.splits_groups = job.has_many_kin
    prover.lemma_log = job.lemma_log
    memset(prover.typical_nodes, 0, sizeof(prover.typical_nodes))

    cdef Frame* root = &prover.frames[0]
    cdef State state
    read_record(&prover.game, job.record, &state)
    cdef Value beta, value = 1
    if job.alpha < job.beta:
        value = begin_proof(&prover.game, &state, &prover.table, prover.clock)
    expand_root(&prover.game, &state, &root.children)
    root.expects_cutoff = True
    root.count = 0  # a stop may come before any test has listed the candidates
    count_node(prover.clock)
    take_static_bounds(prover, job)

    cdef QuickEnds ends
    memset(&ends, 0, sizeof(ends))
    if job.beta - job.alpha > 1:
        ends.budget = quick_end_nodes(&prover.game, &state)

    cdef int size = proof_size(&prover.game, &state)
    clear_habits(&prover.habits, size)

    # A small proof keeps to a corner of the table that stays in the cache, which saves it a tenth
    # of its time. It misses what larger proofs have stored, but that is quick to redo.
    cdef int corners = 1 if size <= SMALL_PROOF else 4
    cdef uint64_t cached_nodes = corners * CACHED_NODES
    if job.stands_alone and size <= MEDIUM_PROOF:
        prover.table.bucket_count = min(job.table.bucket_count, <uint64_t>corners * CACHED_BUCKETS)

    # MTD(f): ask first whether the position is won, and then move to each result in turn. Tests
    # near zero are the hardest, so the later ones find most of their work in the table.
    cdef uint64_t limit
    while try_quick_ends(prover, job, &ends):
        beta = min(max(value, job.lower + 1, job.alpha + 1), job.upper, job.beta)
        limit = max(job.clock.nodes - ends.spent, <uint64_t>FIRST_SLICE)
        if ends.spent >= ends.budget:
            limit = NO_LIMIT
        if job.clock.nodes >= cached_nodes:
            prover.table = job.table
        elif prover.table.bucket_count < job.table.bucket_count:
            limit = min(limit, cached_nodes - job.clock.nodes)
        if test(prover, job, beta, limit):
            value = job.lower if job.lower >= beta else job.upper
    if job.clock.stopped:
        list_root_moves(prover, job)
    job.lemma_log = prover.lemma_log
    free_lines(prover)
    return True


cdef inline bint is_open(const Job* job) noexcept nogil:
    return max(job.lower, job.alpha) < min(job.upper, job.beta) and not job.clock.stopped


cdef bint test(Prover* prover, Job* job, Value beta, uint64_t node_limit) noexcept nogil:
    """Move one of the bounds to beta or past it. Return False if the limit comes first.

    Little is lost then, since the table keeps every part of the proof that was finished.
    """
    prover.moot_ply = NOT_UNWINDING
    prover.frames[0].beta, prover.frames[0].first_node = beta, job.clock.nodes
    prover.give_up_at = job.clock.nodes + node_limit
    job.clock.next_poll = min(job.clock.next_poll, prover.give_up_at)
    cdef Value value = prove_children(prover, beta, 0)
    if prover.moot_ply == 0:
        return False
    if value >= beta:
        job.lower = value
        job.move = child_move(&prover.game, &prover.frames[0].children, prover.frames[0].current)
    else:
        job.upper = value
    check(job.lower <= job.upper, "two tests of the root contradict each other")
    announce(prover.clock)
    return True


cdef bint try_quick_ends(Prover* prover, Job* job, QuickEnds* ends) noexcept nogil:
    """Close in from the outermost values for a while. Return whether the job is still open.

    To ask for the fastest win is to search to a small depth. In a lopsided position that finds the
    value far sooner than the tests near zero, which wander through long lines on a large board.
    """
    cdef bint may_win, may_lose, is_win
    cdef uint64_t before, allowed
    while is_open(job):
        may_win, may_lose = job.upper > max(job.lower + 1, 1), job.lower + 1 < min(job.upper, 0)
        is_win = may_win and not (may_lose and is_turn_of_loss(job, ends))
        before, allowed = job.clock.nodes, ends.budget
        if job.lower <= 0 <= job.upper:
            allowed = min(ENDS_SHARE * (before - ends.spent) + FIRST_SLICE, allowed)
        if not (may_win or may_lose) or ends.spent + 2 * ends.last_cost[is_win] >= allowed:
            if not (may_win or may_lose) or allowed == ends.budget:
                ends.budget = 0
            return True
        test(prover, job, job.upper if is_win else job.lower + 1, allowed - ends.spent)
        ends.last_cost[is_win] = job.clock.nodes - before
        ends.spent += job.clock.nodes - before
    return False


cdef inline bint is_turn_of_loss(const Job* job, const QuickEnds* ends) noexcept nogil:
    """The end that lags is the costlier to rule out, and so the likelier. It gets most turns."""
    cdef uint64_t loss = ends.last_cost[0], win = ends.last_cost[1]
    cdef int lag = -job.lower - job.upper
    return loss * (FAVOUR if lag < -1 else 1) < win * (FAVOUR if lag > 1 else 1)


cdef void take_static_bounds(Prover* prover, Job* job) noexcept nogil:
    cdef const Children* children = &prover.frames[0].children
    cdef int i
    job.lower = job.upper = -VALUE_LIMIT
    for i in range(children.count):
        job.upper = max(job.upper, <Value>children.upper[i])
        if children.lower[i] > job.lower:
            job.lower = children.lower[i]
            job.move = child_move(&prover.game, children, i)


cdef void list_root_moves(Prover* prover, Job* job) noexcept nogil:
    """A job that splits this position into pieces carries on in the same order."""
    cdef Frame* root = &prover.frames[0]
    cdef int i, index
    job.root_moves.length = min(root.count, MAX_PLY)
    for i in range(job.root_moves.length):
        index = choose_next(prover, root, i, 0)
        job.root_moves.moves[i] = child_move(&prover.game, &root.children, index)


cdef int kernel_proof_size(const void* game, const uint8_t* record) noexcept nogil:
    cdef Loaded at
    load(&at, game, record)
    return proof_size(&at.game, &at.state)


cdef int kernel_plies_to_end(const void* game, const uint8_t* record, Value value) noexcept nogil:
    cdef Loaded at
    load(&at, game, record)
    return plies_to_end(&at.game, &at.state, value)


exported.prove = narrow_bounds
exported.proof_size = kernel_proof_size
exported.plies_to_end = kernel_plies_to_end
