# A second opinion on which child to try first, where much hangs on it. Include it after prover.pxi.
#
# To prove a child is to refute every reply to it. So list the replies, drop those that bounds or
# the table settle, and add up the game's estimates for the best answer to each of the others. That
# takes some twenty nodes, and pays only where a proof takes many times as much. It changes nothing
# but the order.
#
# The game supplies `plies_to_decide`, as for habits; one more hook; and constants tuned to them:
#
#   int64_t estimate_proof(const Game* game, const Children* children, int index, Value beta)
#       log2 of the nodes that it takes to reach beta with this child first, in the units of
#       `rank`: both have LOG_BITS bits after the point.
#
#   WORTHWHILE_NODES    the least typical proof that gets a second opinion
#   PLIES_PER_DOUBLING  for a guess at the typical proof, until there has been one
#   SHORT_LIST          the children that may get one,
#   CLOSE_RANKS         how far they may rank below the first,
#   CLOSE_PER_DOUBLING  and how much further as the typical proof grows
#   FORCING_REPLIES     how many in a row are followed

from base.bits cimport bit_length
from base.types cimport Value, int64_t, uint64_t

cdef enum:
    LOG_BITS = 16

cdef uint64_t HOPELESS = <uint64_t>1 << 48


cdef void second_opinion(Prover* prover, Value beta, int ply) noexcept nogil:
    cdef Frame* frame = &prover.frames[ply]
    cdef int plies = plies_to_decide(&frame.children, beta)
    frame.typical_nodes = &prover.typical_nodes[plies]
    if frame.typical_nodes[0] == 0:
        frame.typical_nodes[0] = <int64_t>1 << plies // PLIES_PER_DOUBLING
    if frame.typical_nodes[0] < WORTHWHILE_NODES:
        return

    cdef int doublings = bit_length(frame.typical_nodes[0] // WORTHWHILE_NODES) - 1
    cdef int64_t least_rank = frame.children.rank[choose_next(prover, frame, 0, MAX_PROOF_PLIES)]
    least_rank -= CLOSE_RANKS + CLOSE_PER_DOUBLING * doublings
    cdef int i, index, count = 1
    while count < min(frame.count, <int>SHORT_LIST):
        if frame.children.rank[choose_next(prover, frame, count, MAX_PROOF_PLIES)] < least_rank:
            break
        count += 1
    if count == 1:
        return
    cdef int64_t saving
    for i in range(count):
        index = index_of(frame.candidates[i])
        saving = log2_of(HOPELESS) - log2_of(cost_of(prover, ply, index, beta, True, 0))
        frame.candidates[i] = candidate_of(index, frame.children.rank[index] + saving)


cdef uint64_t cost_of(
    Prover* prover, int ply, int index, Value beta, bint is_ours, int replies
) noexcept nogil:
    """The nodes that it may take to show that a child goes our way, from 1 to HOPELESS.

    `is_ours` says who moves in its parent, and `replies` how many of theirs led there.
    """
    cdef Frame* frame = &prover.frames[ply + 1]
    cdef Node child
    child_node(&prover.frames[ply].children, index, &child)
    if prover.frames[ply].children.same_side[index] == 0:
        beta, is_ours = 1 - beta, not is_ours
    if prover.clock.nodes + 1 >= prover.clock.node_limit:
        return HOPELESS
    prover.clock.nodes += 1  # without a poll, which is left to the proof's next node
    expand(&prover.game, &child, beta, &frame.children)
    cdef Value best = sift_by_bounds(frame, beta)
    if best < beta and frame.count > 0:
        fetch_entries(prover, frame)
        if is_ours:
            rank_children(&prover.game, &frame.children, beta)
        best = sift_by_table(prover, frame, beta, is_ours)
    if best >= beta or frame.count == 0:
        return 1 if (best >= beta) == is_ours else HOPELESS
    if is_ours:
        return cost_of_best(prover, frame, beta)

    cdef uint64_t cost = 1
    cdef int i
    for i in range(frame.count):
        index = index_of(frame.candidates[i])
        if cost < HOPELESS and (replies < FORCING_REPLIES or frame.children.same_side[index] == 0):
            cost += cost_of(prover, ply + 1, index, beta, False, replies + 1)
    return min(cost, HOPELESS)


cdef inline uint64_t cost_of_best(Prover* prover, Frame* frame, Value beta) noexcept nogil:
    """A move that has become a habit is likely to find part of its proof in the table."""
    cdef bint has_habits = find_scenes(prover, frame, beta)
    if has_habits:
        rank_by_habits(prover, frame)
    cdef int index = choose_next(prover, frame, 0, MAX_PROOF_PLIES)
    cdef int64_t habit = habit_for(prover, frame, index) if has_habits else 0
    return power_of_two(estimate_proof(&prover.game, &frame.children, index, beta) - habit // 2)


# These two are exact at the powers of two and straight between them. Integers keep the node counts
# the same on every machine.

cdef inline int64_t log2_of(uint64_t x) noexcept nogil:
    cdef int whole = bit_length(x) - 1
    cdef uint64_t one_and_fraction = x << (63 - whole) >> (63 - LOG_BITS)
    return (<uint64_t>whole << LOG_BITS) + one_and_fraction - (1 << LOG_BITS)


cdef inline uint64_t power_of_two(int64_t exponent) noexcept nogil:
    exponent = min(max(exponent, 0), 40 << LOG_BITS)
    cdef uint64_t one = 1 << LOG_BITS
    return (one + exponent % one) << (exponent >> LOG_BITS) >> LOG_BITS
