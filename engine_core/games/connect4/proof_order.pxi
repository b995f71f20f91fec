# Which child the prover tries first.
#
# The best child is not the one with the best value but the one with the smallest proof. A small
# network ranks the children by forty counts that mean the same on every board.
# `zerosum train connect4-order` makes its weights.

from libc.stdint cimport int16_t
from libc.string cimport memset

from base.lanes cimport (
    LANE_COUNT, Board, Lanes, choose, counts, is_zero, lane_blocks, load_lanes, splat,
    store_numbers, times
)
from base.network cimport OCTETS, Network, octet, run_network
from base.placement cimport plies_to_value
from base.types cimport Value, int64_t

# The network sees each proof alone. Choosing alike in different positions makes proofs share their
# patterns, so some kinds of move get a bonus, from `zerosum train connect4-bonuses`.
cdef enum:
    ON_TOP      # directly above the opponent's stone
    FOLLOW_UP   # the same, on a row of the top's parity
    BESIDE      # at most a column from that stone
    NEAR        # in a column that a line through it reaches
    REPEAT      # the move last tried with as many stones, in some other position
    ANSWER      # the move last tried after the same move of the opponent's
    FORCING     # one that keeps the turn, by forcing the reply
    CENTRAL     # for each step of centrality
    BONUSES
    ROLES = 4   # defence and attack, when time is not short and when it is
    BONUS_UNIT = 1024

cdef enum:
    RANKERS = 8    # the networks that rank; as many more estimate, for the second opinion
    FEW_PLIES = 5  # when a test ends this soon, the network costs more than it saves

# For search/prover/second_opinion.pxi, which explains them.
cdef enum:
    WORTHWHILE_NODES = 1024
    PLIES_PER_DOUBLING = 3
    SHORT_LIST = 4
    CLOSE_RANKS = 98000
    CLOSE_PER_DOUBLING = 20000
    FORCING_REPLIES = 2

# One player's view of the children.
cdef struct Side:
    Lanes stones
    Lanes threats
    Lanes rows  # those that fall to the player if the board fills up reply upon reply

# Sets of lines, each as the cells where its lines start.
cdef struct Prospects:
    Lanes on_own_rows    # open, and needing only the player's rows and playable cells
    Lanes on_other_rows
    Lanes begun_on_own_rows  # the same, holding two stones or more
    Lanes begun_on_other_rows
    Lanes by_following   # needing only cells that answering every move would win
    Lanes builders       # not lines, but the cells in open lines that hold two stones


cdef inline int network_for(int empty_count, Value beta) noexcept nogil:
    """Each player has four: for attack and for defence, when time is short and when it is not."""
    return 4 * (beta > 2 or beta < -1) + 2 * (empty_count & 1) + (beta > 0)


cdef inline int plies_to_decide(const Children* children, Value beta) noexcept nogil:
    """How much longer a game can last before it is plain whether it reaches beta."""
    cdef int plies = plies_to_value(children.empty_count, beta if beta > 0 else beta - 1)
    return min(max(plies, 0), children.empty_count)


cdef inline void rank_children(const Game* game, Children* children, Value beta) noexcept nogil:
    cdef Lanes rank
    cdef Lanes inputs[OCTETS]
    cdef int block, first, network = network_for(children.empty_count, beta)
    cdef const int16_t* bonuses = game.bonuses + BONUSES * (network >> 2 << 1 | network & 1)
    for block in range(lane_blocks(children.count)):
        first = block * LANE_COUNT
        if not has_open_child(children, first):
            continue
        rank = times(bonus_lanes(game, children, first, bonuses), BONUS_UNIT)
        if plies_to_decide(children, beta) > FEW_PLIES:
            describe_children(game, children, first, beta, inputs)
            rank += run_network(&game.networks[network], inputs)
        store_numbers(&children.rank[first], rank)


cdef inline Lanes bonus_lanes(
    const Game* game, const Children* children, int first, const int16_t* bonuses
) noexcept nogil:
    cdef Lanes move = load_lanes(&children.move[first])
    cdef Board last = children.parent.last & game.cells
    cdef const Neighbours* around = &game.tables.neighbours[lowest_cell(children.parent.last)]
    return (
        bonus_if(move, last << 1, bonuses[ON_TOP])
        + bonus_if(move, last << 1 & game.top_parity, bonuses[FOLLOW_UP])
        + bonus_if(move, around.beside, bonuses[BESIDE])
        + bonus_if(move, around.near, bonuses[NEAR])
        + bonus_if(move, <Board>1 << children.last_tried[0] >> 1, bonuses[REPEAT])
        + bonus_if(move, <Board>1 << children.last_answer[0] >> 1, bonuses[ANSWER])
        + (load_lanes(&children.same_side[first]) & splat(bonuses[FORCING]))
        + times(centrality(game, move), bonuses[CENTRAL])
    )


cdef inline Lanes bonus_if(Lanes move, Board cells, int bonus) noexcept nogil:
    return ~is_zero(move & splat(cells)) & splat(bonus)


cdef int64_t estimate_proof(
    const Game* game, const Children* children, int index, Value beta
) noexcept nogil:
    """65536 log2 of the nodes that it may take to reach beta, if this child is tried first."""
    cdef Lanes inputs[OCTETS]
    cdef int64_t estimates[LANE_COUNT]
    cdef const Network* network = &game.networks[RANKERS + network_for(children.empty_count, beta)]
    describe_children(game, children, index - index % LANE_COUNT, beta, inputs)
    store_numbers(estimates, run_network(network, inputs))
    return estimates[index % LANE_COUNT]


cdef inline void describe_children(
    const Game* game, const Children* children, int first, Value beta, Lanes* inputs
) noexcept nogil:
    cdef Lanes same_side = load_lanes(&children.same_side[first])
    cdef Lanes us = load_lanes(&children.us[first]), them = load_lanes(&children.them[first])
    cdef Lanes ours = load_lanes(&children.our_threats[first])
    cdef Lanes theirs = load_lanes(&children.their_threats[first])
    cdef Lanes move = load_lanes(&children.move[first])
    cdef Lanes cells = splat(game.cells), empty = cells ^ us ^ them
    cdef Lanes playable = playable_lanes(game, us | them)
    cdef Side mover, other
    mover.stones = choose(same_side, us, them)
    mover.threats = choose(same_side, ours, theirs)
    mover.rows = splat(game.top_parity ^ (0 if children.empty_count & 1 else game.cells))
    other.stones = choose(same_side, them, us)
    other.threats = choose(same_side, theirs, ours)
    other.rows = cells ^ mover.rows

    inputs[0] = octet(
        splat(min(beta if beta > 0 else 1 - beta, 63)),
        splat(children.empty_count),
        splat(children.empty_count) - counts(empty),
        same_side & 4,
        counts(playable),
        counts(load_lanes(&children.options[first])),
        counts(cells & ~cells_below(game, move)),
        centrality(game, move),
    )
    describe_side(game, &mover, &other, empty, playable, &inputs[1])
    describe_side(game, &other, &mover, empty, playable, &inputs[3])


cdef inline Lanes centrality(const Game* game, Lanes cell) noexcept nogil:
    return (
        counts(cell & splat(game.centrality[0]))
        + (counts(cell & splat(game.centrality[1])) << 1)
        + (counts(cell & splat(game.centrality[2])) << 2)
    )


cdef inline void describe_side(
    const Game* game, const Side* side, const Side* rival, Lanes empty, Lanes playable,
    Lanes* inputs,
) noexcept nogil:
    cdef Prospects lines
    memset(&lines, 0, sizeof(lines))
    cdef Lanes usable = empty & ~(rival.threats << 1)  # the cell above a threat is never played
    cdef Lanes useful = side.threats & usable
    cdef Lanes lowest = side.threats & cells_below(game, rival.threats << 1)
    cdef Lanes own = empty & cells_below(game, rival.threats & rival.rows)
    cdef Lanes other = empty & cells_below(game, rival.threats & side.rows)
    cdef Lanes share = side.stones | own & side.rows & ~playable
    own = side.stones | own & (side.rows | playable)
    other = side.stones | other & (rival.rows | playable)
    cdef int step = stride(game)
    if is_plain(game) or game.width >= 4:
        # Lines across are counted at their far end, where few diagonals start, so that one count
        # of a set's cells is nearly that of its lines.
        add_prospects(&lines, side.stones, empty, own, other, share, step, 3 * step)
        add_prospects(&lines, side.stones, empty, own, other, share, step - 1, 0)
        add_prospects(&lines, side.stones, empty, own, other, share, step + 1, 0)
    cdef Lanes builders = lines.builders & usable & ~side.threats
    inputs[0] = octet(
        counts(lowest & side.rows),
        counts(lowest & rival.rows),
        counts(useful),
        counts(useful & side.threats >> 1),
        counts(side.threats & playable << 1),
        counts(empty & ~cells_below(game, useful)),
        counts(builders & (side.threats << 1 | side.threats >> 1)),
        counts(playable & side.stones << 1 & side.stones << 2 & empty >> 1),
    )
    inputs[1] = octet(
        counts(lines.on_own_rows),
        counts(lines.on_other_rows),
        counts(lines.begun_on_own_rows),
        counts(lines.begun_on_other_rows),
        counts(lines.by_following),
        counts(builders),
        counts(builders & playable),
        counts(builders & playable << 1),
    )


cdef inline void add_prospects(
    Prospects* lines, Lanes stones, Lanes empty, Lanes own, Lanes other, Lanes share,
    int step, int offset,
) noexcept nogil:
    cdef Lanes begun = holding_two(stones, step)
    cdef Lanes on_own_rows = four_starts(own, step), on_other_rows = four_starts(other, step)
    lines.on_own_rows |= on_own_rows << offset
    lines.on_other_rows |= on_other_rows << offset
    lines.begun_on_own_rows |= (on_own_rows & begun) << offset
    lines.begun_on_other_rows |= (on_other_rows & begun) << offset
    lines.by_following |= four_starts(share, step) << offset
    lines.builders |= spread_four(begun & four_starts(stones | empty, step), step)
