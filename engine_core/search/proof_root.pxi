# Finds a position's value by a series of null-window proofs, and exports the prover.

# An optional hook, which a module sets after including this file. It lends the watch and the table
# to a game whose own hooks search, and returns a guess at the value for the first test.
cdef Value (*begin_proof)(Game*, const State*, const Table*, Watch*) noexcept nogil


cdef bint narrow_bounds(Job* job) noexcept nogil:
    """Narrow the job's bounds until they meet or leave its window, or the watch stops."""
    cdef Prover* prover = <Prover*>malloc(sizeof(Prover))
    if prover == NULL:
        return False
    prover.game = (<const Game*>job.game)[0]
    prover.table = job.table
    prover.watch = &job.watch
    prover.busy = job.busy
    prover.moot_ply = NOT_UNWINDING

    cdef Frame* root = &prover.frames[0]
    cdef State state
    read_record(&prover.game, job.record, &state)
    cdef Value beta, value = 1
    if begin_proof != NULL and job.alpha < job.beta:
        value = begin_proof(&prover.game, &state, &prover.table, prover.watch)
    expand_root(&prover.game, &state, &root.brood)
    count_node(prover.watch)
    take_static_bounds(prover, job)

    # MTD(f): ask first whether the position is won, and then move to each result in turn. Tests
    # near zero are the hardest, so the later ones find most of their work in the table.
    while max(job.lower, job.alpha) < min(job.upper, job.beta) and not job.watch.stopped:
        beta = min(max(value, job.lower + 1, job.alpha + 1), job.upper, job.beta)
        value = prove_children(prover, beta, 0)
        if prover.moot_ply == 0:
            break
        if value >= beta:
            job.lower = value
            job.move = child_move(&prover.game, &root.brood, root.cutter)
        else:
            job.upper = value
        announce(prover.watch)
    free(prover)
    return True


cdef void take_static_bounds(Prover* prover, Job* job) noexcept nogil:
    cdef const Brood* brood = &prover.frames[0].brood
    cdef int i
    job.lower = job.upper = -VALUE_LIMIT
    for i in range(brood.count):
        job.upper = max(job.upper, <Value>brood.upper[i])
        if brood.lower[i] > job.lower:
            job.lower = brood.lower[i]
            job.move = child_move(&prover.game, brood, i)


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
