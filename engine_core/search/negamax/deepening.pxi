# Iterative deepening: the root of the search, aspiration windows and the use of time.

from libc.stdlib cimport free, malloc
from libc.string cimport memset

from base.hashing cimport scramble
from base.job cimport BEST_FIRST, PVS, Iteration, Job
from base.move_list cimport MoveList, add_move, empty_list, take_best
from base.types cimport (
    DECISIVE, INFINITE, MAX_PLY, NO_MOVE, WIN, Move, Score, int64_t, uint64_t
)
from base.clock cimport announce, count_node, poll
from base.platform cimport now

cdef enum:
    ASPIRATION_MIN_DEPTH = 5
    # An iteration costs about as much as all before it, so none starts after this share of
    # the time, in percent. A falling score is worth a try that will probably be cut short.
    SOFT_LIMIT = 60
    SOFT_LIMIT_AFTER_DROP = 90
    # Plies past the length of a win that are spent on showing that there is no faster one.
    CONFIRMATION_PLIES = 4

cdef struct Root:
    State state
    MoveList options  # in the order of search
    Move moves[MAX_MOVES]
    int ranks[MAX_MOVES]


cdef bint deepen(Job* job) noexcept nogil:
    """Search ever deeper, leaving each completed iteration in the job."""
    cdef Worker* worker = <Worker*>malloc(sizeof(Worker))
    if worker == NULL:
        return False
    cdef Root root
    prepare_worker(worker, job)
    prepare_root(worker, job, &root)
    job.move = root.moves[0]

    # Lazy SMP: every thread runs this loop and they meet only in the table. Every second one
    # keeps a ply ahead, so that they do not all walk the same tree in step.
    cdef int depth, lead = job.thread & 1
    cdef const Iteration* last = NULL
    cdef Score score
    for depth in range(min(job.first_depth + lead, job.last_depth), job.last_depth + 1):
        worker.root_depth = depth
        score = search_with_aspiration(worker, &root, last, depth)
        if worker.clock.stopped:
            break
        last = record_iteration(worker, job, &root, score, depth)
        announce(worker.clock)
        if is_settled(worker, last) or is_too_late(job):
            break
    free(worker)
    return True


cdef void prepare_worker(Worker* worker, Job* job) noexcept nogil:
    cdef int ply
    worker.game = (<const Game*>job.game)[0]
    worker.table = job.table
    worker.settings = job.settings
    worker.job = job
    worker.clock = &job.clock
    worker.random = scramble(job.settings.seed + job.thread)
    worker.known_plies = job.known.plies
    worker.null_move_ply = 0
    memset(&worker.counters, 0, sizeof(worker.counters))
    memset(worker.history, 0, sizeof(worker.history))
    for ply in range(MAX_PLY):
        worker.killers[ply][0] = worker.killers[ply][1] = NO_MOVE


cdef void prepare_root(Worker* worker, const Job* job, Root* root) noexcept nogil:
    cdef int index
    read_record(&worker.game, job.record, &root.state)
    worker.path[0] = root.state.key
    root.options = empty_list(root.moves, root.ranks)
    root.moves[0] = NO_MOVE  # the C compiler cannot tell that an ongoing game has a move
    if job.only_move != NO_MOVE:
        # A line that returns here has all moves to choose from, so it repeats nothing.
        worker.path[0] = ~root.state.key
        add_move(&root.options, job.only_move, 0)
        return
    list_moves(worker, &root.state, &root.options, not worker.settings.selective)
    order_moves(worker, &root.state, &root.options, NO_MOVE, 0)
    for index in range(root.options.count):
        take_best(&root.options, index)


cdef Score search_with_aspiration(
    Worker* worker, Root* root, const Iteration* last, int depth
) noexcept nogil:
    """Search a narrow window around the last score, and widen it until the score falls inside."""
    cdef Score score, alpha = -INFINITE, beta = INFINITE
    cdef int margin = ASPIRATION_WINDOW
    if last != NULL and worker.settings.algorithm == PVS:
        if abs(last.score) >= DECISIVE:
            alpha, beta = last.score - 1, last.score + 1
        elif depth >= ASPIRATION_MIN_DEPTH:
            alpha, beta = last.score - margin, last.score + margin
    while True:
        score = search_root(worker, root, alpha, beta, depth)
        if alpha < score < beta or worker.clock.stopped:
            return score
        margin = min(3 * margin, INFINITE)
        if score <= alpha:
            alpha = max(score - margin, -INFINITE)
        else:
            beta = min(score + margin, INFINITE)


cdef Score search_root(
    Worker* worker, Root* root, Score alpha, Score beta, int depth
) noexcept nogil:
    """Negamax for the root, which keeps its moves in order between searches."""
    cdef Doubt doubt = Doubt(False, NO_ANCHOR)
    cdef Score score, to_beat, best = -INFINITE
    cdef int index = 0, best_index = 0
    cdef Move move
    count_node(worker.clock)
    while index < root.options.count or widen_list(worker, &root.state, &root.options, alpha, best):
        move = root.moves[index]
        to_beat = max(alpha, best)
        if best > alpha and wins_tie(worker, root, move, root.moves[best_index]):
            to_beat -= 1
        score = search_move(worker, &root.state, &root.options, index, to_beat, beta, depth, 0)
        if worker.clock.stopped:
            return 0
        add_doubt(&doubt, worker.doubt)
        best = max(best, score)
        if score > to_beat:
            best_index = index
            extend_line(worker, 0, move)
        if best >= beta:
            break
        index += 1
    if worker.settings.ordering == BEST_FIRST:
        move = root.moves[best_index]
        for index in range(best_index, 0, -1):
            root.moves[index] = root.moves[index - 1]
        root.moves[0] = move
    worker.doubt = doubt
    return doubt_skipped_moves(worker, &root.options, best)


cdef inline bint wins_tie(
    const Worker* worker, const Root* root, Move move, Move rival
) noexcept nogil:
    cdef uint64_t lot = scramble(worker.settings.seed) ^ root.state.key
    return worker.settings.break_ties and scramble(lot + move) > scramble(lot + rival)


cdef const Iteration* record_iteration(
    const Worker* worker, Job* job, const Root* root, Score score, int depth
) noexcept nogil:
    cdef Iteration* iteration = &job.iterations[job.iteration_count]
    iteration.depth = depth
    iteration.score = score
    # A search of every move to one depth has seen any faster win too.
    iteration.exact = not worker.doubt.guessed or (
        counts_plies(worker) and not worker.settings.selective and abs(score) >= DECISIVE
    )
    iteration.nodes = worker.clock.nodes
    iteration.finished = now()
    iteration.counters = worker.counters
    iteration.pv = worker.lines[0]
    job.move = iteration.pv.moves[0]
    job.iteration_count += 1
    return iteration


cdef inline bint is_settled(const Worker* worker, const Iteration* last) noexcept nogil:
    """Whether a deeper search could not change the answer, or is not worth the time."""
    if worker.settings.weak and abs(last.score) >= DECISIVE:
        return True
    return last.exact or (
        counts_plies(worker)
        and not worker.settings.exhaustive
        and last.depth >= WIN - abs(last.score) + CONFIRMATION_PLIES
    )


cdef bint is_too_late(Job* job) noexcept nogil:
    """Whether it is too late to start another iteration."""
    poll(&job.clock)
    if job.clock.stopped or job.thread != 0:
        return job.clock.stopped
    cdef const Iteration* last = &job.iterations[job.iteration_count - 1]
    # Scores swing between odd and even depths, so compare like with like.
    cdef bint dropped = (
        job.iteration_count > 2
        and last.score < job.iterations[job.iteration_count - 3].score - ASPIRATION_WINDOW
    )
    cdef int64_t percent = (job.clock.deadline - job.started) // 100
    return last.finished - job.started > percent * (
        SOFT_LIMIT_AFTER_DROP if dropped else SOFT_LIMIT
    )
