# Othello's parameters, and the hooks that use them.

from libc.stdint cimport int16_t, int32_t

from base.axes cimport AXIS_INTERIORS, AXIS_STEPS
from base.table cimport Table
from base.types cimport int64_t, uint8_t, uint16_t
from base.clock cimport Clock

include "games/othello/board.pxi"
include "games/othello/flips.pxi"
include "games/othello/siblings.pxi"

# Ordering in zerosum/games/othello/weights.py has the values, and proof_order.pxi their meaning.
cdef struct ProofOrdering:
    int32_t reply_cost
    int32_t corner_reply_cost
    int32_t frontier_cost
    int32_t parity_bonus
    int32_t corner_bonus
    int32_t evaluation_empties
    int32_t lookahead_empties
    int32_t lookahead_growth
    int32_t hopeless_margin
    int32_t ample_margin
    int32_t contender_margin
    int32_t earlier_cutter_bonus
    int32_t pruning_margin

cdef struct Game:
    int area  # the number of cells, which is also the move that passes
    Board cells
    Board corners
    Board interiors[4]  # on each axis, the cells with a neighbour on each side
    uint8_t cell_of_move[65]
    uint8_t move_of_cell[65]

    # The evaluation's tables, which patterns.pxi explains.
    const uint16_t* row_indices
    const int32_t* table_starts
    const int16_t* weights
    int stage_length

    ProofOrdering ordering
    bint game_bounds    # whether proofs use stable discs, and the code for the last cells
    const Table* table  # these two are lent for the length of a proof
    Clock* clock

cdef enum:
    NO_CELL = 64  # where a pass is played


cdef void setup(Game* game, const int64_t* parameters) noexcept nogil:
    """The parameters come from `compiled_parameters` in Python. The game starts zeroed."""
    cdef int side = parameters[0], margin = (8 - side) // 2
    cdef int move, cell, axis
    cdef Board inner
    game.area = side * side
    game.game_bounds = True
    for move in range(game.area):
        cell = 8 * (margin + move // side) + margin + move % side
        game.cell_of_move[move] = cell
        game.move_of_cell[cell] = move
        game.cells |= bit(cell)
    game.cell_of_move[game.area] = NO_CELL
    game.move_of_cell[NO_CELL] = game.area
    for axis in range(4):
        inner = (game.cells << AXIS_STEPS[axis]) & (game.cells >> AXIS_STEPS[axis])
        game.interiors[axis] = game.cells & inner & AXIS_INTERIORS[axis]
    game.corners = game.cells & ~game.interiors[0] & ~game.interiors[2]

    game.row_indices = <const uint16_t*>parameters[1]
    game.table_starts = <const int32_t*>parameters[2]
    game.weights = <const int16_t*>parameters[3]
    game.stage_length = parameters[4]
    game.ordering = (<const ProofOrdering*>parameters[5])[0]


cdef inline Board empty_cells(const Game* game, Board us, Board them) noexcept nogil:
    return game.cells ^ us ^ them


cdef inline Board risky_cells(const Game* game, Board empty) noexcept nogil:
    """The cells beside an empty corner, which tend to give it away."""
    return touching(empty & game.corners)


include "games/othello/rules.pxi"
include "games/othello/patterns.pxi"
include "games/othello/heuristics.pxi"
include "games/othello/stability.pxi"
include "games/othello/last_cells.pxi"
include "games/othello/lookahead.pxi"
include "games/othello/proof.pxi"
include "games/othello/proof_order.pxi"
