"""The moves that a game offers to the depth-limited search."""

from base.types cimport Move

cdef enum:
    # The search adds these to a game's ranks. A game whose own ranks matter more spaces them wider.
    KILLER_BONUS = 2048
    HISTORY_LIMIT = 2048
    MAX_RANK = 1 << 24
    LONG_LIST = 32  # past this, a pass that the compiler can vectorise is worth a second one

cdef struct MoveList:
    int count
    Move* moves
    int* ranks     # higher is tried first; within MAX_RANK of zero
    bint complete  # whether each legal move that is left out is provably no better than one here
    # A game may leave the rest at 0.
    bint is_free     # whether these moves cost no depth, as suits a forced reply
    bint unranked    # whether the ranks are left to `rank_moves`, should the node need them
    int fastest_win  # the side to move provably needs at least this many plies to win
    int depth        # what the search has left here: the more, the more a good order is worth


cdef inline MoveList empty_list(Move* moves, int* ranks) noexcept nogil:
    """A list over the caller's arrays. Cython's own struct literal would copy them."""
    return MoveList(0, moves, ranks, True, False, False, 0, 0)


cdef inline void add_move(MoveList* options, Move move, int rank) noexcept nogil:
    options.moves[options.count] = move
    options.ranks[options.count] = rank
    options.count += 1


cdef inline Move take_best(MoveList* options, int index) noexcept nogil:
    """Bring the best of the moves from `index` on to that place. Most lists are never finished."""
    cdef int i, best = index, best_rank = options.ranks[index]
    if options.count > LONG_LIST:
        for i in range(index + 1, options.count):
            best_rank = max(best_rank, options.ranks[i])
        while options.ranks[best] != best_rank:
            best += 1
    else:
        for i in range(index + 1, options.count):
            best = i if options.ranks[i] > best_rank else best
            best_rank = max(best_rank, options.ranks[i])
    options.moves[index], options.moves[best] = options.moves[best], options.moves[index]
    options.ranks[best] = options.ranks[index]
    options.ranks[index] = best_rank
    return options.moves[index]
