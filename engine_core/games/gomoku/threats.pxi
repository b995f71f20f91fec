# The moves that threats leave a player. Every list here is complete: a proof may rest on it.

from libc.string cimport memset

from base.bits cimport count_bits, lowest_bit
from base.types cimport NO_MOVE, Move


cdef inline Move only_move(const State* state) noexcept nogil:
    """A move that no other can better, or NO_MOVE.

    A five wins now. Failing that, any move but a block loses to the opponent's five. If neither
    has one, a double four wins in three plies, and nothing wins faster.
    """
    cdef int us = state.turn
    if can_make(state, us, MAKES_FIVE):
        return first_cell(&state.threats[us][MAKES_FIVE])
    if can_make(state, us ^ 1, MAKES_FIVE):
        return first_cell(&state.threats[us ^ 1][MAKES_FIVE])
    if can_make(state, us, MAKES_DOUBLE_FOUR):
        return first_cell(&state.threats[us][MAKES_DOUBLE_FOUR])
    return NO_MOVE


cdef inline bint faces_three(const State* state) noexcept nogil:
    """Whether the opponent threatens a double four, as an open three does."""
    return can_make(state, state.turn ^ 1, MAKES_DOUBLE_FOUR)


cdef void add_spoilers(
    const Game* game, const State* state, int cell, int player, CellSet* cells
) noexcept nogil:
    """Add the cell, and those on which the player could make five after playing there."""
    cdef Crossing at
    cdef Strip own, blocked, window, gap
    cdef int direction, start
    include_cell(cells, cell)
    for direction in range(4):
        if shape_in(code_of(state.codes[cell], player), direction) < FOUR:
            continue
        at = game.tables.crossings[cell][direction]
        own = state.stones[at.strip][player] | <Strip>1 << at.place
        blocked = blocked_for(game, state, at.strip, player)
        for start in range(max(at.place - game.k + 1, 0), min(at.place, 32 - game.k) + 1):
            window = ((<Strip>1 << game.k) - 1) << start
            gap = window & ~own
            if count_bits(gap) == 1 and is_live(window, own, blocked, game.exact):
                include_cell(cells, cell + (lowest_bit(gap) - at.place) * game.steps[direction])


cdef int answers_to_three(const Game* game, const State* state, Move* moves) noexcept nogil:
    """List the fours, and the moves that may spoil every double four of the opponent's.

    After any other move the opponent makes a double four and wins on the fourth ply from now.
    There is no `only_move`, so no move loses faster than that, and none left out is better.
    """
    cdef CellSet answers = state.empty, spoilers
    cdef int i, word, them = state.turn ^ 1
    for i in range(list_cells(&state.threats[them][MAKES_DOUBLE_FOUR], moves)):
        memset(&spoilers, 0, sizeof(CellSet))
        add_spoilers(game, state, moves[i], them, &spoilers)
        for word in range(SET_WORDS):
            answers.words[word] &= spoilers.words[word]
    if not has_any(&answers):
        include_cell(&answers, moves[0])  # too many to stop, but a list needs a move
    for word in range(SET_WORDS):
        answers.words[word] |= state.threats[state.turn][MAKES_FOUR].words[word]
    return list_cells(&answers, moves)
