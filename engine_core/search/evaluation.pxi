# The score of a position that is not searched.

from base.types cimport Score


cdef inline Score estimate(Worker* worker, const State* state) noexcept nogil:
    return evaluate(&worker.game, state)
