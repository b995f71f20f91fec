# What the prover asks of m,n,k games.

from base.bits cimport count_bits, lowest_bit
from base.hashing cimport proof_key
from base.known cimport Known
from base.placement cimport plies_to_value, value_of_score, win_value
from base.types cimport ONGOING, Move, ProofKey, Score, Value, uint8_t

cdef enum:
    MAX_PROOF_PLIES = MAX_MOVES
    SHARED_PLIES = 14
    SMALL_PROOF = 11
    MEDIUM_PROOF = 11
    RANKS_WHILE_WAITING = 1
    LACKING_RANK = 384    # for each cell that a pairing lacks
    SYMMETRIC_STONES = 8  # With more, a proof seldom meets two images of a position.

ctypedef State Node

cdef struct Children:
    int count
    Value lower[MAX_MOVES]
    Value upper[MAX_MOVES]
    bint same_side[MAX_MOVES]
    int rank[MAX_MOVES]
    Move moves[MAX_MOVES]
    const Game* game
    State parent


cdef inline void expand(
    Game* game, const Node* node, Value beta, Children* children
) noexcept nogil:
    cdef int i, gained, denied, empty_count = count_moves(game, node)
    children.game, children.parent = game, node[0]
    if urgent_cell(node) != 0:
        expand_urgent(node, empty_count, children)
        return
    if not game.game_bounds:
        expand_plainly(game, node, empty_count, children)
        return
    cdef Survey ours, theirs
    survey_lines(game, node, &ours, &theirs)
    cdef Value upper = value_after(empty_count, ours.moves_needed)
    cdef Value lower = -value_after(empty_count - 1, theirs.moves_needed)
    if ours.forking != 0:
        lower = upper

    # Erdos and Selfridge: a defender who always takes the heaviest cell never lets the attacker's
    # potential grow, and a complete line would make it WHOLE. So the attacker cannot win if it is
    # below that with the defender to move, or below half of that with the attacker to move.
    cdef int our_weights[MAX_LINES]
    cdef int their_weights[MAX_LINES]
    cdef int our_potential = weigh_lines(game, node, node.them, our_weights)
    cdef int their_potential = weigh_lines(game, node, node.us, their_weights)
    children.count = list_cells(sensible_cells(game, node, &ours, &theirs), children.moves)
    for i in range(children.count):
        gained = cell_weight(game, our_weights, children.moves[i])
        denied = cell_weight(game, their_weights, children.moves[i])
        children.upper[i] = 0 if our_potential + gained < WHOLE else upper
        children.lower[i] = max(lower, 0) if their_potential - denied < WHOLE // 2 else lower
        children.rank[i] = gained + (denied // 2 if beta > 0 else 2 * denied)
        children.same_side[i] = False
    if beta == 1 and ours.forking == 0:
        drop_irrelevant_attacks(game, node, children)
    elif beta == 0:
        seek_pairings(game, node, children)


cdef inline void drop_irrelevant_attacks(
    const Game* game, const Node* node, Children* children
) noexcept nogil:
    cdef Board relevant = cells_worth_attacking(game, node)
    cdef int i
    for i in range(children.count):
        if relevant >> children.moves[i] & 1 == 0:
            children.upper[i] = 0


cdef inline void seek_pairings(
    const Game* game, const Node* node, Children* children
) noexcept nogil:
    """Find a move that gives a pairing, or else favour those that come nearest."""
    cdef OpenLines lines
    cdef Board paired
    cdef int i, lacking
    list_open_lines(game, node.them, node.us, &lines)
    for i in range(children.count):
        lacking = count_lacking(&lines, <Board>1 << children.moves[i], MAX_MOVES, &paired)
        children.rank[i] -= LACKING_RANK * lacking
        if lacking == 0:
            children.lower[i] = max(children.lower[i], 0)
            return


cdef inline int weigh_lines(
    const Game* game, const Node* node, Board blockers, int* weights
) noexcept nogil:
    """Give each line its weight, or 0 if it is blocked. Return their sum, the *potential*."""
    cdef Board empty = empty_cells(game, node)
    cdef int i, potential = 0
    for i in range(game.line_count):
        weights[i] = line_weight(game.lines[i], empty) & -<int>(game.lines[i] & blockers == 0)
        potential += weights[i]
    return potential


cdef inline Value value_after(int empty_count, int moves) noexcept nogil:
    """The value of a win by this many moves from now, or 0 if the board fills up first."""
    return max(win_value(empty_count) + 1 - moves, 0)


cdef inline void expand_urgent(
    const Node* node, int empty_count, Children* children
) noexcept nogil:
    children.count = 1
    children.moves[0] = lowest_bit(urgent_cell(node))
    children.same_side[0] = False
    children.rank[0] = 0
    if node.our_threats != 0:
        children.lower[0] = children.upper[0] = value_after(empty_count, 1)
    elif count_bits(node.their_threats) > 1:
        children.lower[0] = children.upper[0] = -value_after(empty_count - 1, 1)
    else:
        children.lower[0] = -value_after(empty_count - 1, 2)
        children.upper[0] = value_after(empty_count, 2)


cdef void expand_plainly(
    const Game* game, const Node* node, int empty_count, Children* children
) noexcept nogil:
    """List every move, knowing only that neither player wins with their next."""
    cdef int our_weights[MAX_LINES]
    cdef int their_weights[MAX_LINES]
    cdef int i
    weigh_lines(game, node, node.them, our_weights)
    weigh_lines(game, node, node.us, their_weights)
    children.count = legal_moves(game, node, children.moves)
    for i in range(children.count):
        children.lower[i] = -value_after(empty_count - 1, 2)
        children.upper[i] = value_after(empty_count, 2)
        children.same_side[i] = False
        children.rank[i] = (
            cell_weight(game, our_weights, children.moves[i])
            + cell_weight(game, their_weights, children.moves[i])
        )


cdef void expand_root(Game* game, const State* state, Children* children) noexcept nogil:
    expand(game, state, 0, children)


cdef inline void key_children(const Game* game, Children* children) noexcept nogil:
    """Nothing to prepare."""


cdef inline ProofKey child_key(const Children* children, int index) noexcept nogil:
    cdef const Game* game = children.game
    cdef Board us = children.parent.them
    cdef Board them = children.parent.us | <Board>1 << children.moves[index]
    cdef Board least_us = us, least_them = them, image_us, image_them
    cdef int i
    if game.game_bounds and count_bits(us | them) <= SYMMETRIC_STONES:
        for i in range(1, game.image_count):
            image_us, image_them = image_of(game, i, us), image_of(game, i, them)
            if image_us < least_us or (image_us == least_us and image_them < least_them):
                least_us, least_them = image_us, image_them
    return proof_key(least_us, least_them)


cdef inline Board image_of(const Game* game, int symmetry, Board cells) noexcept nogil:
    cdef Board image = 0
    while cells != 0:
        image |= <Board>1 << game.images[symmetry][lowest_bit(cells)]
        cells &= cells - 1
    return image


cdef inline void rank_children(const Game* game, Children* children, Value beta) noexcept nogil:
    """`expand` has ranked them."""


cdef inline void child_node(const Children* children, int index, Node* child) noexcept nogil:
    play(children.game, &children.parent, children.moves[index], child)


cdef Move child_move(const Game* game, const Children* children, int index) noexcept nogil:
    return children.moves[index]


cdef bint known_value(
    Game* game, const Known* known, const Node* node, Value* value
) noexcept nogil:
    cdef uint8_t record[1 + MAX_MOVES]
    write_record(game, node, record)
    cdef Score score = known.look_up(known.data, record)
    value[0] = value_of_score(count_moves(game, node), score)
    return score != ONGOING


cdef int proof_size(const Game* game, const State* state) noexcept nogil:
    """log2 of the nodes that a proof typically takes."""
    return count_moves(game, state)


cdef int plies_to_end(const Game* game, const State* state, Value value) noexcept nogil:
    return plies_to_value(count_moves(game, state), value)
