# The order in which the prover tries moves. Ranks are in hundredths of a disc.
#
# The best move to try is not the strongest but the one whose proof is smallest: one that is strong
# enough, and leaves few replies. The more cells are empty, the more work a good order is worth:
# first a move's shape alone, then the evaluation too, then a look ahead.

from base.bits cimport count_bits
from base.proof_table cimport Bounds, read_bounds
from base.table cimport Table
from base.types cimport INFINITE, VALUE_LIMIT, Score, Value, uint64_t
from base.watch cimport Watch

cdef enum:
    MAX_LOOKAHEAD = 12

# The scores of a brood's children, for the parent. A set of children is a mask of their indices.
cdef struct Outlook:
    Score floor    # a move that scores less will hardly cut off, so its exact score is no matter
    Score ceiling  # one that scores more will, and more is no better
    Score scores[MAX_MOVES]


cdef Value guess_value(
    Game* game, const State* state, const Table* table, Watch* watch
) noexcept nogil:
    """The prover's `begin_proof`: the even margin nearest to what a look ahead expects."""
    game.table, game.watch = table, watch
    cdef int depth, empties = count_bits(empty_cells(game, state.us, state.them))
    cdef Score score = 0
    for depth in range(min(empties // 2 - 1, MAX_LOOKAHEAD)):
        score = look_ahead(game, state.us, state.them, -INFINITE, INFINITE, depth)
    return (score + DISC * (game.area + 1)) // (2 * DISC) * 2 - game.area


cdef inline void rank_children(const Game* game, Brood* brood, Value beta) noexcept nogil:
    cdef const ProofOrdering* ordering = &game.ordering
    cdef Board cell, replies, left, empty = empty_cells(game, brood.parent.us, brood.parent.them)
    cdef Board odd = odd_quadrants(empty)
    cdef const Node* child
    cdef int i, empties = count_bits(empty)
    if brood.count == 1:
        brood.rank[0] = 0
        return
    game.watch.nodes += brood.count
    for i in range(brood.count):
        child, cell = &brood.nodes[i], bit(brood.cells[i])
        left = empty ^ cell
        replies = playable_cells(child.us, child.them, left)
        brood.rank[i] = (
            ordering.parity_bonus * (cell & odd != 0)
            + ordering.corner_bonus * (cell & game.corners != 0)
            - ordering.reply_cost * count_bits(replies)
            - ordering.corner_reply_cost * count_bits(replies & game.corners)
            - ordering.frontier_cost * count_bits(touching(child.them) & left)
        )
    if empties >= ordering.evaluation_empties:
        add_scores(game, brood, beta, empties)


cdef void add_scores(const Game* game, Brood* brood, Value beta, int empties) noexcept nogil:
    """Add each child's score to its rank, looking deeper while several contend for first place."""
    cdef const ProofOrdering* ordering = &game.ordering
    cdef uint64_t unsettled = consult_table(game, brood, beta)
    cdef Outlook outlook
    outlook.floor = DISC * beta - ordering.hopeless_margin
    outlook.ceiling = DISC * beta + ordering.ample_margin
    cdef int i
    for i in range(brood.count):
        outlook.scores[i] = 0
        if unsettled >> i & 1:
            rescore(brood, &outlook, i, -static_score(game, brood.nodes[i].us, brood.nodes[i].them))

    cdef int sixteenths = (empties - ordering.lookahead_empties) * ordering.lookahead_growth + 16
    cdef uint64_t rivals
    cdef Score score
    cdef int depth
    for depth in range(1, min(sixteenths // 16, MAX_LOOKAHEAD) + 1):
        rivals = contenders(game, brood, &outlook, unsettled)
        if count_bits(rivals) < 2:
            return
        game.watch.nodes += count_bits(rivals)
        for i in range(brood.count):
            if rivals >> i & 1:
                score = -look_ahead(
                    game, brood.nodes[i].us, brood.nodes[i].them,
                    -outlook.ceiling, -outlook.floor, depth,
                )
                rescore(brood, &outlook, i, score)


cdef inline uint64_t consult_table(const Game* game, Brood* brood, Value beta) noexcept nogil:
    """Return the children that need a search; none if the table already has a cutoff."""
    cdef uint64_t unsettled = 0
    cdef Bounds known
    cdef int i
    for i in range(brood.count):
        known = read_bounds(game.table, brood.keys[i])
        if -known.upper >= beta:
            return 0
        unsettled |= <uint64_t>(-known.lower >= beta) << i
        # A move that cut off in an earlier test has much of its next proof in the table.
        brood.rank[i] += game.ordering.earlier_cutter_bonus * (known.upper != VALUE_LIMIT)
    return unsettled


cdef inline void rescore(Brood* brood, Outlook* outlook, int index, Score score) noexcept nogil:
    score = min(score, outlook.ceiling)
    brood.rank[index] += score - outlook.scores[index]
    outlook.scores[index] = score


cdef inline uint64_t contenders(
    const Game* game, const Brood* brood, const Outlook* outlook, uint64_t unsettled
) noexcept nogil:
    """The children that may cut off, and rank near the best."""
    cdef int i, best = -INFINITE
    cdef uint64_t found = 0
    for i in range(brood.count):
        if unsettled >> i & 1:
            best = max(best, brood.rank[i])
    for i in range(brood.count):
        if brood.rank[i] > best - game.ordering.contender_margin:
            found |= <uint64_t>(outlook.scores[i] > outlook.floor) << i
    return found & unsettled
