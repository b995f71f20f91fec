# builds: portable avx2
# distutils: extra_compile_args=-Wno-unused-function
"""What Gomoku's trainers need: positions as the engine sees them, and the two loops of a fit."""

from base.bits cimport Floats
from base.slots cimport address

include "games/gomoku/shapes.pxi"
include "games/gomoku/network.pxi"
include "games/gomoku/board.pxi"
include "games/gomoku/rules.pxi"


cdef class Board:
    cdef Game game
    cdef Tables tables

    def __init__(self, int width, int height, int k, bint exact):
        cdef bytearray weights = bytearray(FIGURES * SHAPES * SHAPES * sizeof(int16_t))
        cdef int64_t[7] parameters = [
            width, height, k, exact, <int64_t><char*>weights, <int64_t>&self.tables, 0
        ]
        setup(&self.game, parameters)

    def codes(self, records):
        """The bytes of each record's `State.codes`, joined."""
        cdef State state
        cdef bytes record
        found = bytearray()
        for record in records:
            read_record(&self.game, record, &state)
            found += (<char*>state.codes)[:self.game.size * sizeof(Codes)]
        return found

    def number_lines(self, boards, lines):
        """Fill in the four lines of each cell, from an array with a row of cells a board."""
        cdef const uint8_t* owners = <const uint8_t*>address(boards)
        cdef LineNumber* found = <LineNumber*>address(lines)
        cdef Sight sight
        cdef int cell, direction, offset, other, size = self.game.size
        for _ in range(len(boards)):
            for cell in range(size):
                for direction in range(4):
                    found[4 * cell + direction] = self.tables.sights[cell][direction].bare
            for cell in range(size):
                for direction in range(4 if owners[cell] != 0 else 0):
                    sight = self.tables.sights[cell][direction]
                    for offset in range(-<int>sight.before, sight.after + 1):
                        other = cell + offset * self.game.steps[direction]
                        found[4 * other + direction] += owners[cell] * POWERS_OF_3[
                            self.tables.sights[other][direction].before - offset
                        ]
            owners += size
            found += 4 * size


cdef inline void add_row(float* total, const float* row) noexcept:
    cdef int i
    for i in range(WIDTH // 8):
        (<Floats*>total)[i] += (<const Floats*>row)[i]


def gather(table, indices, sums):
    """`sums[:] = table[indices].sum(1)`, for uint16 indices and rows of WIDTH float32."""
    cdef const float* rows = <const float*>address(table)
    cdef const uint16_t* index = <const uint16_t*>address(indices)
    cdef float* found = <float*>address(sums)
    cdef float total[WIDTH]
    cdef size_t row, term, terms = indices.shape[1]
    for row in range(<size_t>len(indices)):
        memset(total, 0, sizeof(total))
        for term in range(terms):
            add_row(total, rows + index[row * terms + term] * WIDTH)
        memcpy(found + row * WIDTH, total, sizeof(total))


def scatter(table, indices, amounts):
    """The reverse: add each row of amounts to the rows of the table that its indices name."""
    cdef float* rows = <float*>address(table)
    cdef const uint16_t* index = <const uint16_t*>address(indices)
    cdef const float* given = <const float*>address(amounts)
    cdef float amount[WIDTH]
    cdef size_t row, term, terms = indices.shape[1]
    for row in range(<size_t>len(indices)):
        memcpy(amount, given + row * WIDTH, sizeof(amount))
        for term in range(terms):
            add_row(rows + index[row * terms + term] * WIDTH, amount)
