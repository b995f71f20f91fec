# What the prover asks of misère. A win is worth 1, plus half the cells that are empty at the end.
#
# A cell is *risky* for a player if it lies in a line that the other has no stone in. The risky
# cells and the heights are all that is left of a game, so they are its key.

from base.hashing cimport extend_key, proof_key
from base.lanes cimport Board, count_cells, first_lane, high_word, lowest_cell, splat
from base.types cimport Move, ProofKey, Value, int64_t, uint64_t

cdef enum:
    MAX_PROOF_PLIES = BOARD_BITS
    SHARED_PLIES = 24
    SMALL_PROOF = 0
    MEDIUM_PROOF = 0
    RANKS_WHILE_WAITING = 1

cdef struct Node:
    Board us
    Board them
    Board last  # the stone that was placed last, or none

cdef struct Children:
    int count
    Node parent
    Board our_risks  # the parent's
    Value lower[MAX_MOVES]
    Value upper[MAX_MOVES]
    bint same_side[MAX_MOVES]
    int64_t rank[MAX_MOVES]
    Board move[MAX_MOVES]
    Board their_risks[MAX_MOVES]
    ProofKey keys[MAX_MOVES]


cdef inline Board risky_cells(const Game* game, Board others) noexcept nogil:
    return first_lane(cells_in_lines(game, splat(game.cells & ~others)))


cdef inline Value worst_loss(const Game* game, Board empty, Board risks, int left) noexcept nogil:
    """The most that a player can lose by, whose next losing move would leave so many cells empty.

    Nobody need lose until every playable cell is risky, so all cells below those are filled first.
    """
    cdef int most = count_cells(empty & ~first_lane(cells_below(game, splat(risks & empty)))) - 1
    if game.game_bounds and most < left:
        left = most - ((left ^ most) & 1)
    return 0 if left < 0 else left // 2 + 1


cdef inline void expand(
    Game* game, const Node* node, Value beta, Children* children
) noexcept nogil:
    cdef Board move, stones = node.us | node.them, empty = game.cells ^ stones
    cdef int i, left = count_cells(empty) - 1
    cdef Board our_threats = threats_of(game, node.us, empty)
    cdef Board their_threats = threats_of(game, node.them, empty)
    children.parent = node[0]
    children.our_risks = risky_cells(game, node.them)
    cdef Board moves = safe_cells(game, stones, our_threats)
    children.count = count_cells(moves)
    for i in range(children.count):
        children.move[i] = move = moves & ~(moves - 1)
        moves ^= move
        children.same_side[i] = False
        children.their_risks[i] = risky_cells(game, node.us | move)
        if move & our_threats != 0:
            children.lower[i] = children.upper[i] = -(left // 2 + 1)
        elif playable_cells(game, stones | move) & ~their_threats == 0:
            children.lower[i] = children.upper[i] = (left + 1) // 2
        else:
            children.lower[i] = -worst_loss(game, empty ^ move, children.our_risks, left - 2)
            children.upper[i] = worst_loss(game, empty ^ move, children.their_risks[i], left - 3)


cdef void expand_root(Game* game, const State* state, Children* children) noexcept nogil:
    cdef Node node = Node(state.us, state.them, 0)
    expand(game, &node, 0, children)


cdef inline void key_children(const Game* game, Children* children) noexcept nogil:
    cdef Board stones, ours, theirs
    cdef ProofKey key
    cdef int i
    for i in range(children.count):
        stones = children.parent.us | children.parent.them | children.move[i]
        ours, theirs = children.our_risks, children.their_risks[i]
        if not game.game_bounds:
            ours, theirs = children.parent.them, 0
        if mirror_board(game, stones) < stones:
            stones = mirror_board(game, stones)
            ours, theirs = mirror_board(game, ours), mirror_board(game, theirs)
        key = proof_key(<uint64_t>ours, <uint64_t>theirs)
        if sizeof(Board) > sizeof(uint64_t):
            key = extend_key(key, high_word(ours), high_word(theirs))
        children.keys[i] = extend_key(key, <uint64_t>stones, high_word(stones))


cdef inline ProofKey child_key(const Children* children, int index) noexcept nogil:
    return children.keys[index]


cdef inline void rank_children(const Game* game, Children* children, Value beta) noexcept nogil:
    """Keep to the rows of one who would follow up; then answer on top of the last move, as lines of
    play that do so meet in the table; then keep to the edges.
    """
    cdef Board move
    cdef int i
    for i in range(children.count):
        move = children.move[i]
        children.rank[i] = (
            128 * (move & game.top_parity != 0)
            + 64 * (move == children.parent.last << 1)
            - game.lines_through[lowest_cell(move)]
        )


cdef inline void child_node(const Children* children, int index, Node* child) noexcept nogil:
    child.last = children.move[index]
    child.us, child.them = children.parent.them, children.parent.us | child.last


cdef Move child_move(const Game* game, const Children* children, int index) noexcept nogil:
    return column_of(game, children.move[index])


cdef int proof_size(const Game* game, const State* state) noexcept nogil:
    return count_cells(empty_cells(game, state)) * 3 // 4


cdef int plies_to_end(const Game* game, const State* state, Value value) noexcept nogil:
    """The loser makes the last move, so a win takes an even number of plies."""
    cdef int empty = count_cells(empty_cells(game, state))
    return empty - 2 * (abs(value) - 1) - ((empty + (value < 0)) & 1)
