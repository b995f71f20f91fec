# The depth-limited search: minimax, alpha-beta and principal-variation search in one function.

from base.bits cimport prefetch
from base.checks cimport check
from base.job cimport MINIMAX, PVS
from base.move_list cimport MoveList, empty_list, take_best
from base.table cimport bucket_for
from base.types cimport INFINITE, MAX_PLY, NO_MOVE, ONGOING, WIN, Key, Move, Score

include "search/negamax/selective.pxi"

# Told of each node as its search ends, with the window and score as its parent sees them. Only the
# module for games written in Python sets it; in the others, the C compiler removes the call.
cdef void (*tracer)(Worker* worker, int ply, Score alpha, Score beta, Score score) noexcept nogil

# A module whose `play` is slow may set this, so that a child's table entry loads meanwhile.
cdef Key (*foresee_key)(const State* state, Move move) noexcept nogil


cdef Score negamax(
    Worker* worker, const State* state, Score alpha, Score beta, int depth, int ply
) noexcept nogil:
    """Score a position for the side to move, looking `depth` plies ahead.

    A result <= alpha is an upper bound, one >= beta a lower bound, and any other is exact.
    Once the clock has stopped, results mean nothing and nothing is stored.
    """
    check(alpha < beta, "a window is empty")
    check(ply <= MAX_PLY, "a search is too deep")
    if depth <= 0:
        return quiesce(worker, state, alpha, beta, 0, ply)
    cdef bint use_table = worker.settings.use_table and depth >= TABLE_MIN_DEPTH
    if use_table:
        prefetch(bucket_for(&worker.table, entry_key(worker, state, depth)))
    cdef Score score = enter_node(worker, state, alpha, beta, ply)
    if score != ONGOING:
        return score
    if play_out != NULL and (score := play_out(worker, state, alpha, beta, depth, ply)) != ONGOING:
        return guess(worker, score)

    cdef Move moves[MAX_MOVES]
    cdef int ranks[MAX_MOVES]
    cdef MoveList options = empty_list(moves, ranks)
    options.depth = depth
    list_moves(worker, state, &options, not worker.settings.selective)  # while the bucket loads
    check(0 < options.count <= MAX_MOVES, "an ongoing game has no moves, or too many")
    if options.fastest_win > 0 and WIN - ply - options.fastest_win <= alpha:
        return certain(worker, WIN - ply - options.fastest_win)

    cdef Move best_move = NO_MOVE
    if use_table:
        score = recall(worker, state, alpha, beta, depth, ply, &best_move)
        if score != ONGOING:
            return score
    score = futile_score(worker, state, &options, alpha, beta, depth, ply)
    if score != ONGOING:
        return guess(worker, score)
    if passing_is_enough(worker, state, alpha, beta, depth, ply):
        return guess(worker, beta)
    order_moves(worker, state, &options, best_move, ply)

    cdef Doubt doubt = Doubt(False, NO_ANCHOR)
    cdef Score best = -INFINITE
    cdef Move move
    cdef int index = 0
    while index < options.count or widen_list(worker, state, &options, alpha, best):
        move = take_best(&options, index)
        if is_too_far_down(worker, &options, index, alpha, best, depth):
            break
        score = search_move(
            worker, state, &options, index, max(alpha, best), beta, depth + options.is_free, ply
        )
        if worker.clock.stopped:
            return 0
        if score > max(alpha, best):
            best_move = move
            extend_line(worker, ply, move)
        best = max(best, score)
        if best >= beta:
            record_cutoff(worker, state, &options, index, depth, ply)
            break  # the bound rests on this move alone, and so does its doubt
        add_doubt(&doubt, worker.doubt)
        index += 1
    if best < beta:
        worker.doubt = doubt
        best = doubt_skipped_moves(worker, &options, best)

    check(-WIN <= best <= WIN, "a score is out of range")
    cdef int bound = bound_of(best, alpha, beta)
    clear_needless_doubt(worker, best, bound, ply)
    if use_table:
        remember(worker, state, best, bound, best_move, depth, ply)
    return best


cdef inline Score search_move(
    Worker* worker, const State* state, const MoveList* options, int index,
    Score alpha, Score beta, int depth, int ply,
) noexcept nogil:
    """Score the node's move number `index`, for the player who makes it."""
    cdef Move move = options.moves[index]
    cdef int reduction = late_move_reduction(worker, state, options, index, alpha, beta, depth, ply)
    cdef Score score = INFINITE
    cdef State child
    if foresee_key != NULL and depth > TABLE_MIN_DEPTH and worker.settings.use_table:
        prefetch(bucket_for(&worker.table, foresee_key(state, move)))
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
    if worker.clock.stopped:
        return 0
    cdef Score score
    if keeps_turn(state, child):
        score = negamax(worker, child, alpha, beta, depth, ply + 1)
    else:
        score = -negamax(worker, child, -beta, -alpha, depth, ply + 1)
    if tracer != NULL:
        tracer(worker, ply + 1, alpha, beta, score)
    return score
