# The depth-limited search: minimax, alpha-beta and principal-variation search in one function.

from base.bits cimport bit_length, prefetch
from base.job cimport MINIMAX, PVS
from base.move_list cimport MoveList, empty_list, take_best
from base.table cimport bucket_for
from base.types cimport DECISIVE, INFINITE, NO_MOVE, ONGOING, Move, Score

cdef enum:
    REDUCTION_MIN_DEPTH = 3
    NULL_MOVE_MIN_DEPTH = 4


cdef Score negamax(
    Worker* worker, const State* state, Score alpha, Score beta, int depth, int ply
) noexcept nogil:
    """Score a position for the side to move, looking `depth` plies ahead.

    A result <= alpha is an upper bound, one >= beta a lower bound, and any other is exact.
    Once the watch has stopped, results mean nothing and nothing is stored.
    """
    if depth <= 0:
        return quiesce(worker, state, alpha, beta, 0, ply)
    cdef bint use_table = worker.settings.use_table and depth >= TABLE_MIN_DEPTH
    if use_table:
        prefetch(bucket_for(&worker.table, table_key(&worker.game, state, depth)))
    cdef Score score = enter_node(worker, state, alpha, beta, ply)
    if score != ONGOING:
        return score

    cdef Move moves[MAX_MOVES]
    cdef int ranks[MAX_MOVES]
    cdef MoveList options = empty_list(moves, ranks)
    list_moves(worker, state, &options, not worker.settings.selective)  # while the bucket loads

    cdef Move best_move = NO_MOVE
    if use_table:
        score = recall(worker, state, alpha, beta, depth, ply, &best_move)
        if score != ONGOING:
            return score
    if passing_is_enough(worker, state, alpha, beta, depth, ply):
        return guess(worker, beta)
    order_moves(worker, state, &options, best_move, ply)

    cdef Doubt doubt = Doubt(False, NO_ANCHOR)
    cdef Score best = -INFINITE
    cdef Move move
    cdef int index
    for index in range(options.count):
        move = take_best(&options, index)
        score = search_move(worker, state, move, index, max(alpha, best), beta, depth, ply)
        if worker.watch.stopped:
            return 0
        if score > max(alpha, best):
            best_move = move
            extend_line(worker, ply, move)
        best = max(best, score)
        if best >= beta:
            record_cutoff(worker, state, &options, index, depth, ply)
            break  # the bound rests on this move alone, and so does its doubt
        add_doubt(&doubt, worker.doubt)
    else:
        worker.doubt = doubt
        best = doubt_skipped_moves(worker, &options, best)

    cdef int bound = bound_of(best, alpha, beta)
    clear_needless_doubt(worker, best, bound, ply)
    if use_table:
        remember(worker, state, best, bound, best_move, depth, ply)
    return best


cdef inline Score search_move(
    Worker* worker, const State* state, Move move, int index,
    Score alpha, Score beta, int depth, int ply,
) noexcept nogil:
    """Score the node's move number `index`, for the player who makes it."""
    cdef int reduction = late_move_reduction(worker, state, move, index, alpha, beta, depth, ply)
    cdef Score score = INFINITE
    cdef State child
    play(&worker.game, state, move, &child)
    if worker.settings.algorithm == MINIMAX:
        alpha, beta = -INFINITE, INFINITE
    # A late move is expected to fail, and that is cheaper to show with less depth or a null
    # window. Each surprise is searched again with less economy.
    if reduction > 0:
        score = search_child(worker, state, &child, alpha, alpha + 1, depth - 1 - reduction, ply)
    if score > alpha and worker.settings.algorithm == PVS and index > 0 and beta - alpha > 1:
        score = search_child(worker, state, &child, alpha, alpha + 1, depth - 1, ply)
        if alpha < score < beta:
            score = search_child(worker, state, &child, alpha, beta, depth - 1, ply)
    elif score > alpha:
        score = search_child(worker, state, &child, alpha, beta, depth - 1, ply)
    undo(&worker.game, state, move)
    return score


cdef inline Score search_child(
    Worker* worker, const State* state, const State* child,
    Score alpha, Score beta, int depth, int ply,
) noexcept nogil:
    if worker.watch.stopped:
        return 0
    if keeps_turn(state, child):
        return negamax(worker, child, alpha, beta, depth, ply + 1)
    return -negamax(worker, child, -beta, -alpha, depth, ply + 1)


# Neither shortcut below can make a false proof. A reduced search is still a search: a win or a
# loss that it finds is real, and anything else is marked as a guess. A null move is never used
# to claim a decisive score. Both are off once the window is about the length of a win.

cdef inline bint is_about_distance(Score alpha, Score beta) noexcept nogil:
    return alpha >= DECISIVE or beta <= -DECISIVE


cdef inline int late_move_reduction(
    Worker* worker, const State* state, Move move, int index,
    Score alpha, Score beta, int depth, int ply,
) noexcept nogil:
    """The plies to take off a quiet move, growing with the logarithms of depth and lateness."""
    if (
        depth < REDUCTION_MIN_DEPTH or index < 2 or ply == 0
        or not worker.settings.reductions
        or is_about_distance(alpha, beta)
        or not may_reduce(&worker.game, state, move)
    ):
        return 0
    cdef int reduction = (bit_length(depth) * bit_length(index) + 1) // 5 - (beta - alpha > 1)
    return min(reduction, depth - 2)


cdef inline bint passing_is_enough(
    Worker* worker, const State* state, Score alpha, Score beta, int depth, int ply
) noexcept nogil:
    """Null-move pruning: whether the side to move reaches beta even if it passes.

    That argument fails in zugzwang, so a shallower search of the real moves must agree.
    """
    cdef State passed
    if (
        depth < NULL_MOVE_MIN_DEPTH or beta - alpha > 1 or abs(beta) >= DECISIVE
        or not worker.settings.null_move or ply < worker.null_move_ply
        or not pass_turn(&worker.game, state, &passed)
        or estimate(worker, state) < beta
    ):
        return False
    cdef int shallow = depth - 3 - depth // 4
    cdef int earlier_limit = worker.null_move_ply
    worker.null_move_ply = ply + 2
    cdef bint enough = (
        search_child(worker, state, &passed, alpha, beta, shallow, ply) >= beta
        and not worker.watch.stopped
        and negamax(worker, state, alpha, beta, shallow + 1, ply) >= beta
    )
    worker.null_move_ply = earlier_limit
    worker.lines[ply].length = 0
    return enough or worker.watch.stopped
