from base.lanes cimport LANE_COUNT, Lanes, choose, counts, load_lanes, splat, store_numbers, times

cdef inline void rank_children(const Game* game, Brood* brood, Value beta) noexcept nogil:
    cdef Lanes same_side, mine, yours, move, rank, rows
    cdef int first
    for first in range(0, brood.count, LANE_COUNT):
        same_side = load_lanes(<Board*>&brood.same_side[first]) if sizeof(Board) == 8 else splat(<Board>brood.same_side[first])
        mine = choose(same_side, load_lanes(&brood.our_threats[first]), load_lanes(&brood.their_threats[first]))
        yours = choose(same_side, load_lanes(&brood.their_threats[first]), load_lanes(&brood.our_threats[first]))
        move = load_lanes(&brood.move[first])
        mine &= ~(yours << 1)
        rank = times(counts(mine), 16) + (same_side & 6)
        rank += counts(move & splat(game.centrality[0])) + 2 * counts(move & splat(game.centrality[1])) + 4 * counts(move & splat(game.centrality[2]))
        store_numbers(&brood.rank[first], rank)
