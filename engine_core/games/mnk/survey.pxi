# The lines that a player can still complete, and the moves that they leave open.
#
# A line is known here by its first cell, so that one Board holds all those along an axis.

from base.axes cimport AXIS_BLOCKS, Axes, load_axes, on_axes, unite_axes
from base.bits cimport count_bits, lowest_bit

cdef enum:
    WHOLE = 1 << 12  # the weight of a complete line; each stone that it lacks halves that
    TALLY_DIGITS = 5  # enough for the longest line, of 26 cells

cdef struct Survey:
    int moves_needed   # at least, to win
    Board useful       # the cells of all open lines
    Board threatening  # the cells that would make a threat
    Board forking      # those that would make two, which no single reply stops

# A number for each line, in binary.
cdef struct Tally:
    Axes digits[TALLY_DIGITS]


cdef inline Board threats_after(
    const Game* game, Board owner, Board other, int cell
) noexcept nogil:
    cdef Board threats = 0
    cdef int i
    for i in range(game.crossing_counts[cell]):
        threats |= last_gap(game.lines[game.crossings[cell][i]], owner | <Board>1 << cell)
    return threats & ~other


cdef inline Tally tally_gaps(const Game* game, Board empty, Axes step) noexcept nogil:
    """Count the empty cells of all the lines at once."""
    cdef Tally tally
    cdef Axes carry, ahead = on_axes(empty)
    cdef int digit, _
    for digit in range(TALLY_DIGITS):
        tally.digits[digit] = on_axes(0)
    for _ in range(game.k):
        carry = ahead
        for digit in range(TALLY_DIGITS):
            tally.digits[digit] ^= carry
            carry &= ~tally.digits[digit]
        ahead >>= step
    return tally


cdef inline int keep_lowest(const Tally* tally, Axes* lines) noexcept nogil:
    """Keep only the lines that have the lowest count, and return that."""
    cdef int digit, lowest = 0
    cdef bint all_have_it
    for digit in range(TALLY_DIGITS - 1, -1, -1):
        all_have_it = unite_axes(lines[0] & ~tally.digits[digit]) == 0
        lines[0] &= ~tally.digits[digit] | on_axes(-<Board>all_have_it)
        lowest = 2 * lowest + all_have_it
    return lowest


cdef inline void survey_axes(
    const Game* game, Board other, int block, const Tally* gaps, Survey* survey
) noexcept nogil:
    cdef Axes step = load_axes(game.steps, block), lines = load_axes(game.starts, block)
    cdef Axes blockers = on_axes(other), cells = on_axes(0)
    cdef int _
    for _ in range(game.k):
        lines &= ~blockers
        blockers >>= step
    for _ in range(game.k):
        cells = cells << step | lines
    survey.useful |= unite_axes(cells)
    cdef int lacking = keep_lowest(gaps, &lines)
    if unite_axes(lines) != 0:
        survey.moves_needed = min(survey.moves_needed, lacking)
    if lacking == 2:
        for _ in range(game.k):
            survey.threatening |= unite_axes(lines)
            lines <<= step


cdef inline void find_forks(
    const Game* game, Board owner, Board other, Survey* survey
) noexcept nogil:
    survey.useful &= ~owner
    survey.threatening &= ~owner
    cdef Board cells = survey.threatening
    cdef int cell
    if count_bits(cells) > 2:  # a fork takes a cell for itself and one for each threat
        while cells != 0:
            cell = lowest_bit(cells)
            cells &= cells - 1
            survey.forking |= (
                <Board>(count_bits(threats_after(game, owner, other, cell)) > 1) << cell
            )
    survey.moves_needed = 2 if survey.forking != 0 else max(survey.moves_needed, 3)


cdef void survey_lines(
    const Game* game, const State* state, Survey* ours, Survey* theirs
) noexcept nogil:
    """Survey both players' lines, in a position without an urgent cell."""
    cdef Tally gaps
    cdef int block
    ours[0] = theirs[0] = Survey(MAX_MOVES, 0, 0, 0)
    for block in range(AXIS_BLOCKS):
        gaps = tally_gaps(game, empty_cells(game, state), load_axes(game.steps, block))
        survey_axes(game, state.them, block, &gaps, ours)
        survey_axes(game, state.us, block, &gaps, theirs)
    find_forks(game, state.us, state.them, ours)
    find_forks(game, state.them, state.us, theirs)


cdef inline int line_weight(Board line, Board empty) noexcept nogil:
    """Rounded up. It counts only for a player who can still complete the line."""
    return max(WHOLE >> count_bits(line & empty), 1)


cdef inline int cell_weight(const Game* game, const int* line_weights, int cell) noexcept nogil:
    cdef int i, weight = 0
    for i in range(game.crossing_counts[cell]):
        weight += line_weights[game.crossings[cell][i]]
    return weight


cdef inline Board first_of(Board cells) noexcept nogil:
    return cells & ~(cells - 1)


cdef inline Board urgent_cell(const State* state) noexcept nogil:
    """A winning move, or else a block of the opponent's, or else 0. Either is a best move."""
    return first_of(state.our_threats if state.our_threats != 0 else state.their_threats)


cdef inline Board sensible_cells(
    const Game* game, const State* state, const Survey* ours, const Survey* theirs
) noexcept nogil:
    """Some moves that include a best one, in a position without an urgent cell.

    A fork wins in three plies, and nothing wins faster. A move that neither spoils all the
    opponent's forks nor makes a threat loses in four, and nothing loses faster. A stone in no
    open line is a pass, and an extra stone never hurts.
    """
    if ours.forking != 0:
        return first_of(ours.forking)
    cdef Board forks = theirs.forking, cells = ours.useful | theirs.useful
    while forks != 0:
        cells &= first_of(forks) | threats_after(game, state.them, state.us, lowest_bit(forks))
        forks &= forks - 1
    cells |= ours.threatening
    return cells if cells != 0 else first_of(empty_cells(game, state))
