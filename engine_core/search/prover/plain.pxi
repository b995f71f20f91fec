# The prover's hooks for any game that meets search/plain_contract.pxi.
#
# A value is the final margin or, in a game played to win, FASTEST_WIN less the plies from the root
# to the end. Either depends on the way to a position, by the points so far or by the ply. The
# table holds values without that part, so that transpositions meet.
#
# Nothing says that the game must end. A proof that is finished is a finite tree, and so holds in
# any game. One that runs round a cycle soon reaches MAX_PROOF_PLIES, and is given up.

from libc.stdint cimport int16_t

from base.bits cimport prefetch, unlikely
from base.clock cimport Clock, stop_at_once
from base.known cimport Known
from base.move_list cimport MoveList, empty_list
from base.table cimport Table, bucket_for
from base.types cimport (
    MAX_DEPTH, MAX_RECORD, ONGOING, VALUE_LIMIT, WIN, Move, ProofKey, Score, Value, int64_t,
    uint8_t, uint64_t
)
from base.users cimport MAX_MARGIN, margin_of, rank_of_listed

cdef enum:
    MAX_PROOF_PLIES = MAX_DEPTH + 1
    SHARED_PLIES = 20
    SMALL_PROOF = 0
    MEDIUM_PROOF = 0
    RANKS_WHILE_WAITING = 1
    FASTEST_WIN = 500
    EXTRA_TURN = 10  # points, in ordering. It saves Kalah without ranks a third of its nodes.

cdef struct Node:
    State state
    int ply

cdef struct Child:
    ProofKey key
    int points

cdef struct Children:
    int count
    int ply  # their own
    const Game* game
    const State* parent  # it outlasts the search of its children
    int16_t lower[MAX_MOVES]
    int16_t upper[MAX_MOVES]
    uint8_t same_side[MAX_MOVES]
    int64_t rank[MAX_MOVES]
    Move moves[MAX_MOVES]
    Child each[MAX_MOVES]


cdef inline void expand(
    Game* game, const Node* node, Value beta, Children* children
) noexcept nogil:
    list_children(game, &node.state, node.ply, beta, children)


cdef void expand_root(Game* game, const State* state, Children* children) noexcept nogil:
    list_children(game, state, 0, VALUE_LIMIT, children)


cdef void list_children(
    Game* game, const State* state, int ply, Value beta, Children* children
) noexcept nogil:
    cdef int ranks[MAX_MOVES]
    cdef MoveList options = empty_list(children.moves, ranks)
    cdef int i
    children.game, children.parent, children.ply, children.count = game, state, ply + 1, 0
    candidate_moves(game, state, &options)
    if unlikely(children.ply == MAX_PROOF_PLIES):
        game.clock.met_long_line = True
        stop_at_once(game.clock)
    for i in range(options.count):
        if unlikely(game.clock.stopped):
            break
        # The user's own rank comes first, and then the estimate that `add_child` adds.
        children.rank[i] = <int64_t>(ranks[i] - rank_of_listed(i)) * (2 * WIN)
        add_child(game, children, i)
        if children.lower[i] >= beta:
            break
    if unlikely(game.clock.stopped):
        # Leave one child that nothing settles. The prover goes there, and finds that it must stop.
        children.count, children.same_side[0], children.rank[0] = 1, True, 0
        children.lower[0], children.upper[0] = -MAX_MARGIN, MAX_MARGIN
        children.each[0].key.check = children.each[0].key.index = children.each[0].points = -1
        stop_at_once(game.clock)


cdef inline void add_child(Game* game, Children* children, int i) noexcept nogil:
    cdef State child
    reach(game, children.parent, children.moves[i], &child)
    cdef int sign = 1 if child.turn == children.parent.turn else -1
    cdef Score score = result(game, &child)
    cdef int middle = sign * child.points, spread
    children.count += 1
    children.same_side[i] = sign > 0
    if score != ONGOING:
        children.lower[i] = children.upper[i] = sign * value_of(game, score, children.ply)
        return
    children.each[i].key, children.each[i].points = exact_key(game, &child), child.points
    if game.table != NULL:  # The wait for it passes while the other children are made.
        prefetch(bucket_for(game.table, children.each[i].key.index))
    if game.has_evaluation:
        children.rank[i] += sign * evaluate(game, &child)
    else:
        children.rank[i] += middle + EXTRA_TURN * (sign > 0)
    if not game.is_margin:
        spread = FASTEST_WIN - children.ply - 1
    else:
        spread = points_left(game, &child) if game.game_bounds else 2 * MAX_MARGIN
    children.lower[i] = max(middle - spread, -MAX_MARGIN)
    children.upper[i] = min(middle + spread, MAX_MARGIN)


cdef inline Value value_of(const Game* game, Score score, int ply) noexcept nogil:
    """The value that an exact score stands for at this ply."""
    if game.is_margin or score == 0:
        return margin_of(score)
    return (1 if score > 0 else -1) * (FASTEST_WIN - ply - (WIN - abs(score)))


cdef inline Value lower_bound_moved(
    const Children* children, Value bound, int points, int plies
) noexcept nogil:
    """Add points to a lower bound, or plies to its length. What leaves the scale is weakened."""
    if bound == -VALUE_LIMIT or (bound == 0 and not children.game.is_margin):
        return bound
    if children.game.is_margin:
        return max(-VALUE_LIMIT, min(bound + points, VALUE_LIMIT - 1))
    return max(bound - plies, 0) if bound > 0 else min(bound + plies, -1)


cdef inline void bounds_for_table(
    const Children* children, int index, Value* lower, Value* upper
) noexcept nogil:
    cdef int points = children.each[index].points
    lower[0] = lower_bound_moved(children, lower[0], -points, -children.ply)
    upper[0] = -lower_bound_moved(children, -upper[0], points, -children.ply)


cdef inline void bounds_from_table(
    const Children* children, int index, Value* lower, Value* upper
) noexcept nogil:
    cdef int points = children.each[index].points
    lower[0] = lower_bound_moved(children, lower[0], points, children.ply)
    upper[0] = -lower_bound_moved(children, -upper[0], -points, children.ply)


cdef inline void key_children(const Game* game, Children* children) noexcept nogil:
    """`expand` has keyed them."""


cdef inline ProofKey child_key(const Children* children, int index) noexcept nogil:
    return children.each[index].key


cdef inline void rank_children(const Game* game, Children* children, Value beta) noexcept nogil:
    """`expand` has ranked them."""


cdef inline void child_node(const Children* children, int index, Node* child) noexcept nogil:
    """Play the move again, which costs less than to keep the states of all the children."""
    child.ply = children.ply
    if not children.game.clock.stopped:
        reach(children.game, children.parent, children.moves[index], &child.state)
    if unlikely(children.game.clock.stopped):
        stop_at_once(children.game.clock)


cdef Move child_move(const Game* game, const Children* children, int index) noexcept nogil:
    return children.moves[index]


cdef bint known_value(
    Game* game, const Known* known, const Node* node, Value* value
) noexcept nogil:
    cdef uint8_t record[MAX_RECORD]
    write_record(game, &node.state, record)
    cdef Score score = known.look_up(known.data, record)
    value[0] = value_of(game, score, node.ply)
    return score != ONGOING and (game.is_margin or score == 0 or score * value[0] > 0)


cdef Value begin_proof(
    Game* game, const State* state, const Table* table, Clock* clock
) noexcept nogil:
    game.table = table
    return state.points + 1


cdef uint64_t quick_end_nodes(const Game* game, const State* state) noexcept nogil:
    """A game that is played to win may be far too large to solve, and yet be won in a few moves."""
    return 0 if game.is_margin else <uint64_t>1 << 60


cdef int proof_size(const Game* game, const State* state) noexcept nogil:
    return 64  # unknown


cdef int plies_to_end(const Game* game, const State* state, Value value) noexcept nogil:
    return FASTEST_WIN - abs(value)
