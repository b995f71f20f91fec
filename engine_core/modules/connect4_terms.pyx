# builds: portable
# distutils: extra_compile_args=-Wno-unused-function
"""The terms of Connect Four's evaluation, as `zerosum train connect4` needs to see them."""

from libc.string cimport memset

cdef enum:
    COLUMN_BYTES = 1

include "games/connect4/layout_bytes.pxi"
include "games/connect4/board.pxi"
include "games/connect4/lines.pxi"
include "games/connect4/line_sets.pxi"
include "games/connect4/rules.pxi"
include "games/connect4/evaluation.pxi"


def signed_terms(int width, int height, records):
    """For each record, the leader's terms and the follower's; negative for the side that waits."""
    cdef int64_t[5] parameters = [width, height, 4, False, 0]
    cdef int terms[2][TERMS]
    cdef Game game
    cdef State state
    cdef bytes record
    cdef int role, term
    memset(&game, 0, sizeof(Game))
    setup_board(&game, parameters)
    found = []
    for record in records:
        read_record(&game, record, &state)
        role = our_role(&game, &state)
        find_terms(&game, &state, terms[role], terms[role ^ 1])
        for term in range(TERMS):
            terms[role ^ 1][term] *= -1
        found.append(terms)
    return found
