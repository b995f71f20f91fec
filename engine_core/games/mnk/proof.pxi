# What the prover asks of m,n,k games.

from base.bits cimport count_bits, lowest_bit
from base.hashing cimport proof_key
from base.placement cimport plies_to_value, win_value
from base.types cimport Move, ProofKey, Value

cdef enum:
    MAX_PROOF_PLIES = MAX_MOVES

ctypedef State Node

cdef struct Brood:
    int count
    Value lower[MAX_MOVES]
    Value upper[MAX_MOVES]
    bint same_side[MAX_MOVES]
    int rank[MAX_MOVES]
    Move moves[MAX_MOVES]
    const Game* game
    State parent


cdef inline void expand(
    const Game* game, const Node* node, Value beta, Brood* brood
) noexcept nogil:
    cdef int i, gained, denied, empty_count = count_moves(game, node)
    brood.game, brood.parent = game, node[0]
    if urgent_cell(node) != 0:
        expand_urgent(node, empty_count, brood)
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
    brood.count = list_cells(sensible_cells(game, node, &ours, &theirs), brood.moves)
    for i in range(brood.count):
        gained = cell_weight(game, our_weights, brood.moves[i])
        denied = cell_weight(game, their_weights, brood.moves[i])
        brood.upper[i] = 0 if our_potential + gained < WHOLE else upper
        brood.lower[i] = max(lower, 0) if their_potential - denied < WHOLE // 2 else lower
        brood.rank[i] = gained + (denied // 2 if beta > 0 else 2 * denied)
        brood.same_side[i] = False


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


cdef inline void expand_urgent(const Node* node, int empty_count, Brood* brood) noexcept nogil:
    brood.count = 1
    brood.moves[0] = lowest_bit(urgent_cell(node))
    brood.same_side[0] = False
    brood.rank[0] = 0
    if node.our_threats != 0:
        brood.lower[0] = brood.upper[0] = value_after(empty_count, 1)
    elif count_bits(node.their_threats) > 1:
        brood.lower[0] = brood.upper[0] = -value_after(empty_count - 1, 1)
    else:
        brood.lower[0] = -value_after(empty_count - 1, 2)
        brood.upper[0] = value_after(empty_count, 2)


cdef void expand_root(const Game* game, const State* state, Brood* brood) noexcept nogil:
    expand(game, state, 0, brood)


cdef inline void key_children(const Game* game, Brood* brood) noexcept nogil:
    """Nothing to prepare."""


cdef inline ProofKey child_key(const Brood* brood, int index) noexcept nogil:
    return proof_key(brood.parent.them, brood.parent.us | <Board>1 << brood.moves[index])


cdef inline void rank_children(const Game* game, Brood* brood, Value beta) noexcept nogil:
    """`expand` has ranked them."""


cdef inline void child_node(const Brood* brood, int index, Node* child) noexcept nogil:
    play(brood.game, &brood.parent, brood.moves[index], child)


cdef Move child_move(const Game* game, const Brood* brood, int index) noexcept nogil:
    return brood.moves[index]


cdef int proof_size(const Game* game, const State* state) noexcept nogil:
    """log2 of the nodes that a proof typically takes."""
    return count_moves(game, state)


cdef int plies_to_end(const Game* game, const State* state, Value value) noexcept nogil:
    return plies_to_value(count_moves(game, state), value)
