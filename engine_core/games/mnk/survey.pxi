# One pass over the lines that a player can still complete, and the moves that it leaves open.

from base.bits cimport count_bits, lowest_bit

cdef enum:
    WHOLE = 1 << 12  # the weight of a complete line; each stone that it lacks halves that

cdef struct Survey:
    int weights[MAX_LINES]  # rounded up, and 0 for a blocked line
    int potential           # their sum
    int moves_needed        # at least, to win
    Board useful            # the cells of all open lines
    Board threatening       # the cells that would make a threat
    Board forking           # those that would make two, which no single reply stops


cdef inline Board threats_after(
    const Game* game, Board owner, Board other, int cell
) noexcept nogil:
    cdef Board threats = 0
    cdef int i
    for i in range(game.crossing_counts[cell]):
        threats |= last_gap(game.lines[game.crossings[cell][i]], owner | <Board>1 << cell)
    return threats & ~other


cdef void survey_lines(const Game* game, Board owner, Board other, Survey* survey) noexcept nogil:
    """The player must have no threat yet, or else only the weights are right."""
    cdef Board gaps, pair, useful = 0, once = 0, twice = 0
    cdef int i, lacking, potential = 0, fewest = MAX_MOVES
    for i in range(game.line_count):
        gaps = game.lines[i] & ~owner & -<Board>(game.lines[i] & other == 0)
        lacking = count_bits(gaps)
        survey.weights[i] = max(WHOLE >> lacking, 1) & -<int>(gaps != 0)
        potential += survey.weights[i]
        fewest = min(fewest, (lacking - 1) & (MAX_MOVES - 1))  # a blocked line wraps round
        useful |= gaps
        pair = gaps & -<Board>(lacking == 2)
        twice |= once & pair
        once |= pair
    survey.forking = 0
    while twice != 0:  # two lines that lack the same pair of cells make only one threat
        i = lowest_bit(twice)
        twice &= twice - 1
        survey.forking |= <Board>(count_bits(threats_after(game, owner, other, i)) > 1) << i
    survey.potential, survey.useful, survey.threatening = potential, useful, once
    survey.moves_needed = 2 if survey.forking != 0 else max(fewest + 1, 3)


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
