# Part of othello.pyx: the depth-limited search plays the last cells out.
#
# The evaluation is no better near the end than in the middle game, while the true margin there
# costs no more than a few plies of search. It is given as an estimate, since a proven win by two
# discs would outrank a likely win by twenty in a line that stops short of the end.

from base.bits cimport count_bits
from base.job cimport OWN_EVALUATION
from base.types cimport INFINITE, ONGOING, Score, Value

cdef enum:
    PLAYED_PLIES = 8  # past the depth limit
    CHEAP_PROOF = 16  # empty cells


cdef Score ending_score(
    Worker* worker, const State* state, Score alpha, Score beta, int depth, int ply
) noexcept nogil:
    cdef int empties = count_bits(empty_cells(&worker.game, state.us, state.them))
    if (
        empties > min(depth + PLAYED_PLIES, <int>MOST_CELLS) or seeks_proof(worker, empties + ply)
        or not worker.settings.reductions or worker.settings.evaluation != OWN_EVALUATION
    ):
        return ONGOING
    worker.game.clock = worker.clock
    cdef Value floor = discs_at_most(alpha), ceiling = -discs_at_most(-beta)
    cdef Value test, value = 0, lower = -worker.game.area, upper = worker.game.area
    if ceiling - floor > 1:
        value = evaluate(&worker.game, state) // DISC
    while max(lower, floor) < min(upper, ceiling):
        test = min(max(value, lower + 1, floor + 1), upper, ceiling)
        value = test_ending(&worker.game, state.us, state.them, test)
        lower, upper = (value, upper) if value >= test else (lower, value)
    return DISC * (upper if upper <= floor else lower)


cdef inline bint seeks_proof(const Worker* worker, int plies_to_end) noexcept nogil:
    """Whether the search is deep enough to prove instead. A dear proof waits for more depth."""
    return worker.root_depth >= plies_to_end + 2 * max(plies_to_end - CHEAP_PROOF, 0)


cdef inline Value discs_at_most(Score score) noexcept nogil:
    """Round down, where C's division would round toward 0."""
    return (score + INFINITE) // DISC - INFINITE // DISC


play_out = ending_score
