# The order in which the prover tries moves. Ranks are in hundredths of a disc.
#
# The best move to try is not the strongest but the one whose proof is smallest: one that is strong
# enough, and leaves few replies. The more cells are empty, the more work a good order is worth:
# first a move's shape alone, then the evaluation too, then a look ahead.

from base.bits cimport count_bits
from base.proof_table cimport Bounds, read_bounds
from base.table cimport Table
from base.types cimport INFINITE, VALUE_LIMIT, Score, Value, uint64_t
from base.clock cimport Clock

cdef enum:
    MAX_LOOKAHEAD = 18
    ROUT = 58  # from this margin on, the evaluation tells no moves apart
    GUESS_SHORTFALL = 8  # the first guess looks to this many plies from the end

# The scores of the children, for the parent. A set of children is a mask of their indices.
cdef struct Outlook:
    Score floor    # a move that scores less will hardly cut off, so its exact score is no matter
    Score ceiling  # one that scores more will, and more is no better
    Score scores[MAX_MOVES]


cdef Value begin_proof(
    Game* game, const State* state, const Table* table, Clock* clock
) noexcept nogil:
    """Guess the even margin nearest to what a look ahead expects."""
    game.table, game.clock = table, clock
    cdef int depth, empties = count_bits(empty_cells(game, state.us, state.them))
    cdef Score score = 0
    for depth in range(min(max(empties // 2 - 1, empties - GUESS_SHORTFALL), MAX_LOOKAHEAD)):
        score = look_ahead(game, state.us, state.them, -INFINITE, INFINITE, depth)
    return (score + DISC * (game.area + 1)) // (2 * DISC) * 2 - game.area


cdef inline void rank_children(const Game* game, Children* children, Value beta) noexcept nogil:
    cdef const ProofOrdering* ordering = &game.ordering
    cdef Board cell, replies
    cdef Board empty = empty_cells(game, children.parent.us, children.parent.them)
    cdef Board odd = odd_quadrants(empty)
    cdef int i, empties = count_bits(empty)
    if children.count == 1:
        children.rank[0] = 0
        return
    game.clock.nodes += children.count
    for i in range(children.count):
        cell, replies = children.moves[i], children.playable[i]
        children.rank[i] = (
            ordering.parity_bonus * (cell & odd != 0)
            + ordering.corner_bonus * (cell & game.corners != 0)
            - ordering.reply_cost * count_bits(replies)
            - ordering.corner_reply_cost * count_bits(replies & game.corners)
            - ordering.frontier_cost * count_bits(touching(children.them[i]) & (empty ^ cell))
        )
    if empties >= ordering.evaluation_empties and abs(beta) < ROUT:
        add_scores(game, children, beta, empties)


cdef void add_scores(const Game* game, Children* children, Value beta, int empties) noexcept nogil:
    """Add each child's score to its rank, looking deeper while several contend for first place."""
    cdef const ProofOrdering* ordering = &game.ordering
    cdef uint64_t unsettled = consult_table(game, children, beta)
    cdef Outlook outlook
    outlook.floor = DISC * beta - ordering.hopeless_margin
    outlook.ceiling = DISC * beta + ordering.ample_margin
    cdef Score score
    cdef int i
    for i in range(children.count):
        outlook.scores[i] = 0
        if unsettled >> i & 1:
            score = -pattern_score(game, children.us[i], children.them[i], children.playable[i])
            rescore(children, &outlook, i, score)

    cdef int sixteenths = (empties - ordering.lookahead_empties) * ordering.lookahead_growth + 16
    cdef uint64_t rivals
    cdef int depth
    for depth in range(1, min(sixteenths // 16, MAX_LOOKAHEAD) + 1):
        rivals = contenders(game, children, &outlook, unsettled)
        if count_bits(rivals) < 2:
            return
        game.clock.nodes += count_bits(rivals)
        for i in range(children.count):
            if rivals >> i & 1:
                score = -look_ahead(
                    game, children.us[i], children.them[i], -outlook.ceiling, -outlook.floor, depth
                )
                rescore(children, &outlook, i, score)


cdef inline uint64_t consult_table(const Game* game, Children* children, Value beta) noexcept nogil:
    """Return the children that need a search; none if the table already has a cutoff."""
    cdef uint64_t unsettled = 0
    cdef Bounds known
    cdef int i
    for i in range(children.count):
        known = read_bounds(game.table, children.keys[i])
        if -known.upper >= beta:
            return 0
        unsettled |= <uint64_t>(-known.lower >= beta) << i
        # A move that cut off in an earlier test has much of its next proof in the table.
        children.rank[i] += game.ordering.earlier_cutter_bonus * (known.upper != VALUE_LIMIT)
    return unsettled


cdef inline void rescore(
    Children* children, Outlook* outlook, int index, Score score
) noexcept nogil:
    score = min(score, outlook.ceiling)
    children.rank[index] += score - outlook.scores[index]
    outlook.scores[index] = score


cdef inline uint64_t contenders(
    const Game* game, const Children* children, const Outlook* outlook, uint64_t unsettled
) noexcept nogil:
    """The children that may cut off, and rank near the best."""
    cdef int i, best = -INFINITE
    cdef uint64_t found = 0
    for i in range(children.count):
        if unsettled >> i & 1:
            best = max(best, children.rank[i])
    for i in range(children.count):
        if children.rank[i] > best - game.ordering.contender_margin:
            found |= <uint64_t>(outlook.scores[i] > outlook.floor) << i
    return found & unsettled
