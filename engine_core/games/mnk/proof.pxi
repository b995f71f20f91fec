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
    State parent


cdef inline void expand(
    const Game* game, const Node* node, Value beta, Brood* brood
) noexcept nogil:
    cdef Board empty = empty_cells(game, node)
    cdef Board urgent = urgent_cell(game, node)
    cdef int i, empty_count = count_bits(empty)
    cdef Value lower = -win_value(empty_count - 1), upper = win_value(max(empty_count - 2, 0))
    if threats_of(game, node.us, empty) != 0:
        lower = upper = win_value(empty_count)
    if not can_make_line(game, node.us, node.them, win_value(empty_count)):
        upper = 0
    if not can_make_line(game, node.them, node.us, win_value(empty_count - 1)):
        lower = max(lower, 0)

    brood.parent = node[0]
    if urgent != 0:
        brood.count = 1
        brood.moves[0] = lowest_bit(urgent)
    else:
        brood.count = legal_moves(game, node, brood.moves)
    for i in range(brood.count):
        brood.lower[i] = lower
        brood.upper[i] = upper
        brood.same_side[i] = False


cdef inline bint can_make_line(
    const Game* game, Board owner, Board other, int moves
) noexcept nogil:
    cdef int i
    for i in range(game.line_count):
        if game.lines[i] & other == 0 and count_bits(game.lines[i] & ~owner) <= moves:
            return True
    return False


cdef void expand_root(const Game* game, const State* state, Brood* brood) noexcept nogil:
    expand(game, state, 0, brood)


cdef inline void key_children(const Game* game, Brood* brood) noexcept nogil:
    """Nothing to prepare."""


cdef inline ProofKey child_key(const Brood* brood, int index) noexcept nogil:
    return proof_key(brood.parent.them, brood.parent.us | <Board>1 << brood.moves[index])


cdef inline void rank_children(const Game* game, Brood* brood, Value beta) noexcept nogil:
    cdef int points[MAX_MOVES]
    cdef int i
    weigh_cells(game, &brood.parent, points)
    for i in range(brood.count):
        brood.rank[i] = points[brood.moves[i]]


cdef inline void child_node(const Brood* brood, int index, Node* child) noexcept nogil:
    play(NULL, &brood.parent, brood.moves[index], child)


cdef Move child_move(const Game* game, const Brood* brood, int index) noexcept nogil:
    return brood.moves[index]


cdef int proof_size(const Game* game, const State* state) noexcept nogil:
    """log2 of the nodes that a proof typically takes."""
    return count_moves(game, state)


cdef int plies_to_end(const Game* game, const State* state, Value value) noexcept nogil:
    return plies_to_value(count_moves(game, state), value)
