# Which child the prover tries first.

from base.lanes cimport (
    LANE_COUNT, Lanes, choose, counts, lane_blocks, load_lanes, splat, store_numbers, times
)
from base.types cimport Value


cdef inline void rank_children(const Game* game, Brood* brood, Value beta) noexcept nogil:
    cdef Lanes same_side, ours, theirs, threats, move, rank
    cdef int block, first, plane
    for block in range(lane_blocks(brood.count)):
        first = block * LANE_COUNT
        same_side = load_lanes(&brood.same_side[first])
        ours = load_lanes(&brood.our_threats[first])
        theirs = load_lanes(&brood.their_threats[first])
        threats = choose(same_side, ours & ~(theirs << 1), theirs & ~(ours << 1))
        move = load_lanes(&brood.move[first])
        rank = times(counts(threats), 16) + (same_side & 6)
        for plane in range(3):
            rank += counts(move & splat(game.centrality[plane])) << plane
        store_numbers(&brood.rank[first], rank)
