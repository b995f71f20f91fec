# What the prover asks of Othello. A value is the final margin in discs, and so is always even.

from base.bits cimport count_bits, lowest_bit, swap_bytes
from base.hashing cimport proof_key
from base.lanes cimport LANE_COUNT, lane_blocks, store_lanes
from base.types cimport VALUE_LIMIT, Move, ProofKey, Value

cdef enum:
    MAX_PROOF_PLIES = 2 * 60 + 1  # each disc may follow a pass
    SHARED_PLIES = 14
    SMALL_PROOF = 11
    MEDIUM_PROOF = 11
    RANKS_WHILE_WAITING = 1
    SYMMETRIC_DISCS = 9  # with more on the board, a position seldom meets its own mirror image

cdef struct Node:
    Board us
    Board them

cdef struct Children:
    int count
    Node parent
    Value lower[MAX_MOVES]
    Value upper[MAX_MOVES]
    bint same_side[MAX_MOVES]
    int rank[MAX_MOVES]
    Board moves[64]  # 0 for a pass
    Board us[64]
    Board them[64]
    Board playable[64]
    ProofKey keys[MAX_MOVES]


cdef inline void expand(
    Game* game, const Node* node, Value beta, Children* children
) noexcept nogil:
    cdef Board empty = empty_cells(game, node.us, node.them)
    if count_bits(empty) <= LAST_CELLS and game.game_bounds:
        settle(children, test_ending(game, node.us, node.them, beta), beta)
        return
    cdef Value value = stability_bound(game, node.them, empty, beta)
    if value < beta:
        settle(children, value, beta)
    else:
        list_children(game, node, children)


cdef void expand_root(Game* game, const State* state, Children* children) noexcept nogil:
    cdef Node root = Node(state.us, state.them)
    list_children(game, &root, children)


cdef inline void settle(Children* children, Value bound, Value beta) noexcept nogil:
    """Answer with one stand-in child, whose bounds leave nothing to search."""
    children.count = 1
    children.lower[0] = bound if bound >= beta else -VALUE_LIMIT
    children.upper[0] = VALUE_LIMIT if bound >= beta else bound


cdef inline void list_children(
    const Game* game, const Node* node, Children* children
) noexcept nogil:
    cdef Board us = node.us, them = node.them, empty = empty_cells(game, us, them)
    cdef Board playable = playable_cells(us, them, empty)
    cdef Siblings after
    cdef int i, block
    children.parent = node[0]
    children.count = max(count_bits(playable), 1)
    for i in range(children.count):
        children.lower[i], children.upper[i], children.same_side[i] = -game.area, game.area, False
    if playable == 0 and playable_cells(them, us, empty) == 0:
        children.lower[0] = children.upper[0] = final_margin(us, them, game.area)
    for block in range(lane_blocks(children.count)):
        after, i = play_next(us, them, empty, &playable), block * LANE_COUNT
        store_lanes(children.moves + i, after.moves)
        store_lanes(children.us + i, after.us)
        store_lanes(children.them + i, after.them)
        store_lanes(children.playable + i, after.playable)


cdef inline void key_children(const Game* game, Children* children) noexcept nogil:
    cdef bint early = count_bits(children.parent.us | children.parent.them) < SYMMETRIC_DISCS
    cdef Node node
    cdef int i
    for i in range(children.count):
        child_node(children, i, &node)
        if early:
            node = least_image(node)
        children.keys[i] = proof_key(node.us, node.them)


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


cdef inline ProofKey child_key(const Children* children, int index) noexcept nogil:
    return children.keys[index]


cdef inline void child_node(const Children* children, int index, Node* child) noexcept nogil:
    child[0] = Node(children.us[index], children.them[index])


cdef Move child_move(const Game* game, const Children* children, int index) noexcept nogil:
    cdef Board move = children.moves[index]
    return game.move_of_cell[lowest_bit(move) if move != 0 else <int>NO_CELL]


cdef int proof_size(const Game* game, const State* state) noexcept nogil:
    """log2 of the nodes that a proof typically takes, less one since they are so cheap."""
    return max(6 * count_bits(empty_cells(game, state.us, state.them)) // 5 - 3, 0)


cdef int plies_to_end(const Game* game, const State* state, Value value) noexcept nogil:
    """Unknown: a margin says nothing of the game's length."""
    return 0
