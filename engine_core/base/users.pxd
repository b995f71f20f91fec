"""What the two kinds of user's game, Python and Numba, share: how their moves are ordered."""

from base.move_list cimport HISTORY_LIMIT, KILLER_BONUS

cdef enum:
    NOISY_PLIES = 8  # noisy moves are followed this far past the depth limit
    # A step in the user's ranks outweighs all that the search adds, and the place in the list.
    RANK_STEP = 2 * HISTORY_LIMIT + KILLER_BONUS + 2048
    MAX_RANK_STEPS = 2000


cdef inline int rank_of_listed(int index) noexcept nogil:
    """The order of the user's list breaks ties."""
    return -index


cdef inline int rank_of_ranked(int index, int rank) noexcept nogil:
    return RANK_STEP * max(-MAX_RANK_STEPS, min(rank, MAX_RANK_STEPS)) + rank_of_listed(index)
