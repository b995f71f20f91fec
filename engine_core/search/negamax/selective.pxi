# Where the depth-limited search spends less than full depth: reductions, pruning, the null move.
#
# None of these can make a false proof. A reduced search is still a search: a win or a loss that it
# finds is real, and anything else is marked as a guess. Pruning and the null move return guesses,
# which are never decisive.
#
# A game that leaves moves out of its list has too many to try, and trusts its own ranks and
# evaluation. Such *open* lists are cut harder than complete ones.

from base.bits cimport bit_length
from base.job cimport OWN_EVALUATION
from base.move_list cimport MoveList
from base.types cimport DECISIVE, ONGOING, Score

cdef enum:
    REDUCTION_MIN_DEPTH = 3
    NULL_MOVE_MIN_DEPTH = 4
    FUTILITY_MAX_DEPTH = 3
    PROBCUT_MAX_DEPTH = 32  # so that a search which is deep enough guesses nothing
    FUTILITY_SLACK = 3  # margins that even a leaf's evaluation may be out by
    MOVES_PER_PLY = 2  # of depth left, that are tried from an open list

# A module may set this, if its game has a quicker way to play an ending out. It gives a guess with
# negamax's contract, or ONGOING.
cdef Score (*play_out)(
    Worker* worker, const State* state, Score alpha, Score beta, int depth, int ply
) noexcept nogil


cdef inline bint is_about_distance(Score alpha, Score beta) noexcept nogil:
    return alpha >= DECISIVE or beta <= -DECISIVE


cdef inline int late_move_reduction(
    Worker* worker, const State* state, const MoveList* options, int index,
    Score alpha, Score beta, int depth, int ply,
) noexcept nogil:
    """The plies to take off a quiet move, growing with the logarithms of depth and lateness."""
    if (
        depth < REDUCTION_MIN_DEPTH or index == 0 or not worker.settings.reductions
        or (options.complete and (index == 1 or ply == 0 or is_about_distance(alpha, beta)))
        or not may_reduce(&worker.game, state, options.moves[index])
    ):
        return 0
    cdef int weight = bit_length(depth) * bit_length(index) + 1
    cdef int reduction = weight // 5 if options.complete else weight // 3
    return min(reduction - (beta - alpha > 1), depth - 2)


cdef inline bint is_too_far_down(
    const Worker* worker, const MoveList* options, int index, Score alpha, Score best, int depth
) noexcept nogil:
    """Late-move pruning: whether to give up on an open list, in which some move does not lose.

    A search for a faster win goes on, since that often starts with a move that looks poor.
    """
    return (
        not options.complete and worker.settings.reductions and best > 1 - DECISIVE
        and index >= MOVES_PER_PLY * (depth + 1) and alpha < DECISIVE
    )


cdef inline Score futile_score(
    Worker* worker, const State* state, const MoveList* options,
    Score alpha, Score beta, int depth, int ply,
) noexcept nogil:
    """Futility pruning: the evaluation, if it misses a null window by more than the plies left are
    likely to make up, and otherwise ONGOING.

    An open list is given up only when ahead, since a threat may save a side that is behind. A game
    whose evaluation moves slowly has a FUTILITY_MARGIN for each ply, and is pruned on both sides.
    A window that asks about a proven result is never pruned, so no proof is hidden for good.
    """
    if not worker.settings.reductions or beta - alpha > 1 or max(beta, -alpha) >= DECISIVE:
        return ONGOING
    cdef Score score
    if not options.complete:
        score = estimate(worker, state)
        return score if score - beta >= ASPIRATION_WINDOW * depth else ONGOING
    if FUTILITY_MARGIN == 0 or worker.settings.evaluation != OWN_EVALUATION:
        return ONGOING  # the margins are in that evaluation's units
    return probable_score(worker, state, beta, depth, ply)


cdef inline int probcut_depth(int depth) noexcept nogil:
    return depth // 4 * 2 + (depth & 1)  # Scores swing between odd and even depths.


cdef inline Score probcut_margin(Score per_ply, int depth) noexcept nogil:
    return per_ply * (64 + 8 * depth - 11 * probcut_depth(depth)) // 30


cdef inline Score probable_score(
    Worker* worker, const State* state, Score beta, int depth, int ply
) noexcept nogil:
    """Near the leaves, the evaluation if it is far from beta. Higher up, ProbCut: a bound that a
    search of half the depth passes by a safe margin. Otherwise ONGOING.
    """
    cdef Score lead = estimate(worker, state) - beta
    if depth <= FUTILITY_MAX_DEPTH and abs(lead) >= FUTILITY_MARGIN * (depth + FUTILITY_SLACK):
        return beta + lead
    cdef int shallow = probcut_depth(depth)
    cdef Score margin = probcut_margin(FUTILITY_MARGIN, depth)
    if not REDUCTION_MIN_DEPTH <= depth <= PROBCUT_MAX_DEPTH or abs(lead) < margin // 8:
        return ONGOING
    cdef Score bar = beta + margin if lead >= 0 else beta - margin
    cdef bint reaches = negamax(worker, state, bar - 1, bar, shallow, ply) >= bar
    worker.lines[ply].length = 0
    return beta - (not reaches) if reaches == (lead >= 0) else ONGOING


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
        and not worker.clock.stopped
        and negamax(worker, state, alpha, beta, shallow + 1, ply) >= beta
    )
    worker.null_move_ply = earlier_limit
    worker.lines[ply].length = 0
    return enough or worker.clock.stopped
