# What the prover asks of Othello. A value is the final margin in discs, and so is always even.

from base.bits cimport count_bits, lowest_bit, swap_bytes
from base.hashing cimport proof_key
from base.types cimport VALUE_LIMIT, Move, ProofKey, Value, uint8_t

cdef enum:
    MAX_PROOF_PLIES = 2 * 60 + 1  # each disc may follow a pass
    SYMMETRIC_DISCS = 9  # with more on the board, a position seldom meets its own mirror image

cdef struct Node:
    Board us
    Board them

cdef struct Brood:
    int count
    Node parent
    Value lower[MAX_MOVES]
    Value upper[MAX_MOVES]
    bint same_side[MAX_MOVES]
    int rank[MAX_MOVES]
    uint8_t cells[MAX_MOVES]
    Node nodes[MAX_MOVES]
    ProofKey keys[MAX_MOVES]


cdef inline void expand(
    const Game* game, const Node* node, Value beta, Brood* brood
) noexcept nogil:
    cdef Board empty = empty_cells(game, node.us, node.them)
    cdef int empties = count_bits(empty)
    cdef Value value
    if empties <= LAST_CELLS:
        value = last_cells(game, node.us, node.them, empties, odd_quadrants(empty), beta)
        settle(brood, value, beta)
        return
    value = stability_bound(game, node.them, empty, beta)
    if value < beta:
        settle(brood, value, beta)
    else:
        list_children(game, node, brood)


cdef void expand_root(const Game* game, const State* state, Brood* brood) noexcept nogil:
    cdef Node root = Node(state.us, state.them)
    list_children(game, &root, brood)


cdef inline void settle(Brood* brood, Value bound, Value beta) noexcept nogil:
    """Answer with one stand-in child, whose bounds leave nothing to search."""
    brood.count = 1
    brood.lower[0] = bound if bound >= beta else -VALUE_LIMIT
    brood.upper[0] = VALUE_LIMIT if bound >= beta else bound


cdef inline void list_children(const Game* game, const Node* node, Brood* brood) noexcept nogil:
    cdef Board flips, us = node.us, them = node.them, empty = empty_cells(game, us, them)
    cdef Board playable = playable_cells(us, them, empty)
    cdef int cell
    brood.parent = node[0]
    brood.count = 0
    if playable == 0:
        add_child(game, brood, NO_CELL, them, us)
        if playable_cells(them, us, empty) == 0:
            brood.lower[0] = brood.upper[0] = final_margin(us, them, game.area)
    while playable != 0:
        cell = lowest_bit(playable)
        playable &= playable - 1
        flips = flipped_discs(us, them, cell)
        add_child(game, brood, cell, them ^ flips, us ^ flips ^ bit(cell))


cdef inline void add_child(
    const Game* game, Brood* brood, int cell, Board us, Board them
) noexcept nogil:
    cdef int i = brood.count
    brood.cells[i] = cell
    brood.nodes[i] = Node(us, them)
    brood.lower[i] = -game.area
    brood.upper[i] = game.area
    brood.same_side[i] = False
    brood.count = i + 1


cdef inline void key_children(const Game* game, Brood* brood) noexcept nogil:
    cdef bint early = count_bits(brood.parent.us | brood.parent.them) < SYMMETRIC_DISCS
    cdef Node node
    cdef int i
    for i in range(brood.count):
        node = least_image(brood.nodes[i]) if early else brood.nodes[i]
        brood.keys[i] = proof_key(node.us, node.them)


cdef Node least_image(Node node) noexcept nogil:
    """One of the node's eight symmetric images, the same for them all."""
    cdef Node least = node
    cdef int turn
    for turn in range(7):  # two reflections, taken in turn, go through all eight
        if turn & 1:
            node = Node(swap_bytes(node.us), swap_bytes(node.them))
        else:
            node = Node(transposed(node.us), transposed(node.them))
        if node.us < least.us or node.us == least.us and node.them < least.them:
            least = node
    return least


cdef Board transposed(Board discs) noexcept nogil:
    cdef Board image = 0
    cdef int cell
    for cell in range(64):
        image |= (discs >> cell & 1) << (8 * (cell & 7) + (cell >> 3))
    return image


cdef inline ProofKey child_key(const Brood* brood, int index) noexcept nogil:
    return brood.keys[index]


cdef inline void child_node(const Brood* brood, int index, Node* child) noexcept nogil:
    child[0] = brood.nodes[index]


cdef Move child_move(const Game* game, const Brood* brood, int index) noexcept nogil:
    return game.move_of_cell[brood.cells[index]]


cdef int proof_size(const Game* game, const State* state) noexcept nogil:
    """log2 of the nodes that a proof typically takes."""
    return 9 * count_bits(empty_cells(game, state.us, state.them)) // 8


cdef int plies_to_end(const Game* game, const State* state, Value value) noexcept nogil:
    """Unknown: a margin says nothing of the game's length."""
    return 0
