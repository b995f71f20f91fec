# builds: portable
"""A user's game compiled by Numba."""

include "games/jit/rules.pxi"
include "search/cautious.pxi"
include "search/kernel.pxi"


cdef void hand_over_watch(Job* job) noexcept nogil:
    """Let a failure stop the search. Each job of such a game has a Game of its own."""
    (<Game*>job.game).watch = &job.watch


cdef bint deepen_watched(Job* job) noexcept nogil:
    hand_over_watch(job)
    return deepen(job)


cdef bint perft_watched(Job* job) noexcept nogil:
    hand_over_watch(job)
    return perft(job)


exported.deepen = deepen_watched
exported.perft = perft_watched
