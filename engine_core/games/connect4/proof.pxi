# What the prover asks of Connect Four. All of a node's children are worked out side by side,
# one to a lane.

from base.bits cimport LineStart
from base.known cimport Known
from base.lanes cimport (
    LANE_COUNT, Board, Lanes, any_lane, choose, count_cells, counts, deal, is_greater, is_zero,
    load_lanes, lowest_cell, splat, store_lanes, store_numbers
)
from base.placement cimport plies_to_value, value_of_score, win_value
from base.types cimport ONGOING, VALUE_LIMIT, Move, Score, Value, int64_t, uint8_t, uint64_t

cdef enum:
    MAX_PROOF_PLIES = BOARD_BITS
    SHARED_PLIES = 24
    SMALL_PROOF = 11
    MEDIUM_PROOF = 14
    RANKS_WHILE_WAITING = LANE_COUNT // sizeof(Board)  # only 8 lanes of one word are that quick
    CHILD_SLOTS = 40  # MAX_MOVES, rounded up to whole registers

# A position in which the side to move cannot win at once, and has a choice.
cdef struct Node:
    Board us
    Board them
    Board their_threats
    Board last     # the stone that was placed last; at the root, cells off the board
    Board options  # the moves that do not lose at once

cdef struct Children:
    int count
    Value beta
    Node parent
    int empty_count  # these three are the parent's
    unsigned char* last_tried
    unsigned char* last_answer
    LineStart aligned  # a register stored across two lines is slow to read back
    int64_t lower[CHILD_SLOTS]
    int64_t upper[CHILD_SLOTS]
    Board same_side[CHILD_SLOTS]
    int64_t rank[CHILD_SLOTS]
    Board is_open[CHILD_SLOTS]  # a mask: whether the bounds leave it open that it reaches beta
    Board move[CHILD_SLOTS]
    # Each child as a Node, and what else is known of it. "Us" is the side to move there.
    Board us[CHILD_SLOTS]
    Board them[CHILD_SLOTS]
    Board our_threats[CHILD_SLOTS]
    Board their_threats[CHILD_SLOTS]
    Board last[CHILD_SLOTS]
    Board options[CHILD_SLOTS]
    int64_t empty_counts[CHILD_SLOTS]
    # What its bounds rest on: a FollowUp, and the move that rules out a loss in two.
    int64_t margin[CHILD_SLOTS]
    Board in_play[CHILD_SLOTS]
    Board share[CHILD_SLOTS]
    Board defence[CHILD_SLOTS]
    # As the table has it: see proof_key.pxi.
    int64_t symmetry[CHILD_SLOTS]
    Board image[2][CHILD_SLOTS]  # of "them" and of "us"


cdef inline void expand(
    Game* game, const Node* node, Value beta, Children* children
) noexcept nogil:
    cdef Board undealt = node.options
    cdef int first = 0
    children.beta = beta
    children.count = count_cells(undealt)
    children.empty_count = count_cells(game.cells ^ node.us ^ node.them)
    children.parent = node[0]
    children.last_tried = &game.last_tried[children.empty_count]
    children.last_answer = &game.last_answer[children.empty_count & 1][lowest_cell(node.last)]
    while undealt != 0:
        play_lanes(game, node, deal(&undealt), children, first)
        if bound_lanes(game, children, first) and LANE_COUNT < 8:
            break  # the prover looks no further than a child that is good enough
        first += LANE_COUNT


cdef inline void play_lanes(
    const Game* game, const Node* node, Lanes move, Children* children, int first
) noexcept nogil:
    """Make the moves, and then every reply that is the only one not to lose at once."""
    cdef Lanes us = splat(node.them), them = splat(node.us) | move
    cdef Lanes our_threats = splat(node.their_threats), their_threats
    cdef Lanes empty, options, is_forced, reply, swap, same_side = splat(0), last = move
    while True:
        empty = splat(game.cells) ^ us ^ them
        their_threats = completing_cells(game, them) & empty
        options = non_losing_lanes(playable_lanes(game, us | them), their_threats)
        options &= ~is_zero(move)  # a lane that was dealt no move takes no part
        reply = options & is_zero(options & (options - 1))
        if not any_lane(reply):
            break
        is_forced = ~is_zero(reply)
        us |= reply
        last = choose(is_forced, reply, last)
        swap = (us ^ them) & is_forced
        us ^= swap
        them ^= swap
        our_threats = choose(is_forced, their_threats, our_threats)
        same_side ^= is_forced

    store_lanes(&children.same_side[first], same_side)
    store_lanes(&children.move[first], move)
    store_lanes(&children.last[first], last)
    store_lanes(&children.us[first], us)
    store_lanes(&children.them[first], them)
    store_lanes(&children.our_threats[first], our_threats & empty)
    store_lanes(&children.their_threats[first], their_threats)
    store_lanes(&children.options[first], options)


cdef inline bint bound_lanes(const Game* game, Children* children, int first) noexcept nogil:
    """Bound what the children are worth to the parent. Return whether one reaches beta."""
    cdef Lanes us = load_lanes(&children.us[first]), them = load_lanes(&children.them[first])
    cdef Lanes empty_count = counts(splat(game.cells) ^ us ^ them)
    cdef Lanes is_over = is_zero(load_lanes(&children.options[first]))
    cdef FollowUp follow_up = best_follow_up(
        game, us, them, load_lanes(&children.their_threats[first]), empty_count | is_over & 1
    )
    cdef Lanes margin = follow_up.margin
    store_numbers(&children.margin[first], margin)
    store_lanes(&children.in_play[first], follow_up.in_play)
    store_lanes(&children.share[first], follow_up.share)
    # The side to move wins on its second move at the earliest, and loses to the second reply
    # at the earliest. Without a move to make, it loses to the first, or the board is full.
    cdef Lanes lower = splat(0) - (empty_count >> 1) + (~is_over & 1)
    cdef Lanes upper = choose(is_zero(margin), (empty_count - 1) >> 1, splat(1) - margin)
    upper = choose(is_over, lower, upper)

    cdef Lanes same_side = load_lanes(&children.same_side[first])
    cdef Lanes least = choose(same_side, lower, splat(0) - upper)
    cdef Lanes most = choose(same_side, upper, splat(0) - lower)
    cdef Lanes short_of_beta = splat(<Board>(children.beta - 1))
    # Where the answer hangs on that earliest win, try to rule it out.
    cdef Lanes defends = splat(-<Board>(children.beta <= 0))  # whether it is the parent who defends
    cdef Lanes asked = ~is_over & is_zero(choose(defends, least, most - 1) - short_of_beta)
    cdef Lanes delayed
    if game.game_bounds and is_plain(game) and any_lane(asked):
        delayed = without_win_in_two(game, children, first, same_side ^ defends, asked) & 1
        least += delayed & defends
        most -= delayed & ~defends

    cdef Lanes is_dealt = ~is_zero(load_lanes(&children.move[first]))
    store_numbers(&children.lower[first], least)
    store_numbers(&children.upper[first], most)
    store_numbers(&children.empty_counts[first], empty_count)
    store_lanes(&children.is_open[first], is_dealt & is_greater(most, short_of_beta))
    return any_lane(is_dealt & is_greater(least, short_of_beta))


cdef inline Lanes non_losing_lanes(Lanes playable, Lanes their_threats) noexcept nogil:
    """`non_losing_cells`, in lanes."""
    cdef Lanes forced = playable & their_threats
    cdef Lanes cells = forced | playable & is_zero(forced)
    return cells & is_zero(forced & (forced - 1)) & ~(their_threats >> 1)


cdef void expand_root(Game* game, const State* state, Children* children) noexcept nogil:
    cdef Board options = sensible_cells(game, state)
    cdef Node node = Node(state.us, state.them, state.their_threats, ~game.cells, options)
    cdef Board playable = playable_cells(game, state.us | state.them)
    cdef int first, empty = count_cells(empty_cells(game, state))
    expand(game, &node, VALUE_LIMIT, children)
    for first in range(CHILD_SLOTS):
        children.is_open[first] = ~<Board>0  # the root is asked about many a beta
    if node.options & state.our_threats != 0:
        children.lower[0] = children.upper[0] = win_value(empty)
    elif non_losing_cells(playable, state.their_threats) == 0:
        children.lower[0] = children.upper[0] = -win_value(empty - 1)


cdef inline bint has_open_child(const Children* children, int first) noexcept nogil:
    return any_lane(load_lanes(&children.is_open[first]))


cdef inline void child_node(const Children* children, int index, Node* child) noexcept nogil:
    children.last_tried[0] = children.last_answer[0] = lowest_cell(children.move[index]) + 1
    child.last = children.last[index]
    child.us = children.us[index]
    child.them = children.them[index]
    child.their_threats = children.their_threats[index]
    child.options = children.options[index]


cdef Move child_move(const Game* game, const Children* children, int index) noexcept nogil:
    return column_of(game, children.move[index])


cdef bint known_value(
    Game* game, const Known* known, const Node* node, Value* value
) noexcept nogil:
    cdef uint8_t record[1 + BOARD_BITS]
    cdef int stones = count_cells(node.us | node.them)
    cdef State state
    state.us, state.them, state.turn = node.us, node.them, stones & 1
    write_record(game, &state, record)
    cdef Score score = known.look_up(known.data, record)
    value[0] = value_of_score(game.width * game.height - stones, score)
    return score != ONGOING


cdef int proof_size(const Game* game, const State* state) noexcept nogil:
    """log2 of the nodes that a proof typically takes."""
    return count_cells(empty_cells(game, state)) * min(game.width, 10) // 9 - 10


cdef uint64_t quick_end_nodes(const Game* game, const State* state) noexcept nogil:
    """Far less than a typical proof, and none in the first moves, where nobody has erred yet."""
    cdef int stones = count_cells(state.us | state.them)
    cdef int size = min(proof_size(game, state) * 3 // 4 - 1, 5 * stones, 32)
    return <uint64_t>1 << size if size > 4 else 0


cdef int plies_to_end(const Game* game, const State* state, Value value) noexcept nogil:
    return plies_to_value(count_cells(empty_cells(game, state)), value)
