"""Quick tests that the boards of a batch are valid. screening.pyi documents the interface.

A board that passes is one that `from_array` accepts. Any other is left for `from_array` to judge,
so that errors are worded in one place.
"""

cimport cython
from libc.stdint cimport int16_t, uintptr_t
from libc.string cimport memset

from base.hashing cimport scramble
from base.types cimport int64_t, uint8_t, uint64_t

cdef enum:
    MAX_CELLS = 1024
    MAX_COLUMNS = 64
    ANY_TURN = 255
    NO_COLUMN = -1
    SEEN_SLOTS = 4096
    DEALING_STEPS = 4000


@cython.final
cdef class LineScreen:
    cdef int width, height, length, line_count
    cdef bint has_gravity
    cdef const int16_t* lines
    cdef object borrowed

    # While looking for an order of play: each column's stones from `low` up to below `high`.
    cdef int low[MAX_COLUMNS]
    cdef int high[MAX_COLUMNS]
    cdef uint64_t seen[SEEN_SLOTS]
    cdef uint64_t attempt
    cdef int steps

    def __cinit__(self, int width, int height, bint has_gravity, lines):
        if width * height > MAX_CELLS or width > MAX_COLUMNS:
            raise ValueError("the board is too large")
        self.width, self.height, self.has_gravity = width, height, has_gravity
        self.line_count, self.length = lines.shape
        self.borrowed = lines
        self.lines = <const int16_t*><uintptr_t>lines.ctypes.data

    def boards(self, records, passed):
        cdef uint8_t* record = <uint8_t*><uintptr_t>records.ctypes.data
        cdef uint8_t* flags = <uint8_t*><uintptr_t>passed.ctypes.data
        cdef size_t row, count = len(passed)
        with nogil:
            for row in range(count):
                flags[row] = flags[row] and self.is_valid(record)
                record += 1 + self.width * self.height

    def move_strings(self, bytes columns not None, lengths, records, passed):
        cdef const uint8_t* moves = columns
        cdef const int64_t* counts = <const int64_t*><uintptr_t>lengths.ctypes.data
        cdef uint8_t* record = <uint8_t*><uintptr_t>records.ctypes.data
        cdef uint8_t* flags = <uint8_t*><uintptr_t>passed.ctypes.data
        cdef size_t row, count = len(passed)
        with nogil:
            for row in range(count):
                flags[row] = self.drop_stones(moves, counts[row], record)
                moves += counts[row]
                record += 1 + self.width * self.height

    cdef bint drop_stones(
        self, const uint8_t* moves, int64_t count, uint8_t* record
    ) noexcept nogil:
        cdef int16_t through[MAX_CELLS]
        cdef int ply, column, last = 0
        if count > self.width * self.height:
            return False
        memset(self.high, 0, self.width * sizeof(int))
        for ply in range(count):
            column = moves[ply]
            if column >= self.width or self.high[column] == self.height:
                return False
            last = self.cell(column, self.high[column])
            record[1 + last] = 1 + (ply & 1)
            self.high[column] += 1
        record[0] = count & 1
        # The game went on to the last move just if every line passes through the last stone.
        cdef int lines = self.count_lines(record, through)
        return lines >= 0 and through[last] == lines

    cdef bint is_valid(self, uint8_t* record) noexcept nogil:
        cdef int16_t through[MAX_CELLS]
        cdef int i, column, lead = 0, size = self.width * self.height
        for i in range(1, size + 1):
            lead += (record[i] == 1) - (record[i] == 2)
        if record[0] == ANY_TURN:
            record[0] = lead == 1
        # The first player began; or, where stones do not fall, the second.
        if lead != record[0] and (self.has_gravity or lead != record[0] - 1):
            return False
        cdef int lines = self.count_lines(record, through)
        if lines < 0:
            return False
        if not self.has_gravity:
            for i in range(size):
                if through[i] == lines:
                    return True
            return False
        if lines == 0:
            return self.can_be_played(record, NO_COLUMN)
        for column in range(self.width):
            i = self.stack_height(record, column)
            if i > 0 and through[self.cell(column, i - 1)] == lines:
                if self.can_be_played(record, column):
                    return True
        return False

    cdef int count_lines(self, const uint8_t* record, int16_t* through) noexcept nogil:
        """Count the complete lines, in all and through each cell; -1 if the mover has one."""
        cdef const int16_t* line = self.lines
        cdef int _, i, owners, count = 0
        memset(through, 0, self.width * self.height * sizeof(int16_t))
        for _ in range(self.line_count):
            owners = 3
            for i in range(self.length):
                owners &= record[1 + line[i]]
            if owners == 1 + record[0]:
                return -1
            if owners != 0:
                count += 1
                for i in range(self.length):
                    through[line[i]] += 1
            line += self.length
        return count

    cdef inline int cell(self, int column, int row) noexcept nogil:
        return (self.height - 1 - row) * self.width + column

    cdef int stack_height(self, const uint8_t* record, int column) noexcept nogil:
        """The stones in a column, or -1 if one floats."""
        cdef int row, stones = 0, top = 0
        for row in range(self.height):
            if record[1 + self.cell(column, row)] != 0:
                stones, top = stones + 1, row + 1
        return stones if stones == top else -1

    cdef bint can_be_played(self, const uint8_t* record, int last_column) noexcept nogil:
        """Look for alternating moves that build the board: from its end, then from its start."""
        cdef int column, stones = 0
        for column in range(self.width):
            self.low[column] = 0
            self.high[column] = self.stack_height(record, column) - (column == last_column)
            if self.high[column] < 0:
                return False
            stones += self.high[column]
        cdef bint from_start
        for from_start in range(2):
            self.attempt += 1
            self.steps = DEALING_STEPS
            if self.deal(record, stones, 1 if from_start else 2 - stones % 2, from_start, 0):
                return True
        return False

    cdef bint deal(
        self, const uint8_t* record, int stones, int owner, bint from_start, uint64_t taken
    ) noexcept nogil:
        """Take the stones off one end of the stacks, in alternating colours, the longest first."""
        if stones == 0:
            return True
        cdef uint64_t key = scramble(taken + self.attempt), open_columns = 0
        self.steps -= 1
        if self.steps < 0 or self.seen[key % SEEN_SLOTS] == key:
            return False
        self.seen[key % SEEN_SLOTS] = key
        cdef int column, row, left, best, longest
        for column in range(self.width):
            row = self.low[column] if from_start else self.high[column] - 1
            if self.low[column] < self.high[column] and record[1 + self.cell(column, row)] == owner:
                open_columns |= <uint64_t>1 << column
        while open_columns != 0:
            best = longest = 0
            for column in range(self.width):
                left = (self.high[column] - self.low[column]) * (open_columns >> column & 1)
                if left > longest:
                    best, longest = column, left
            open_columns ^= <uint64_t>1 << best
            self.low[best] += from_start
            self.high[best] -= not from_start
            if self.deal(record, stones - 1, 3 - owner, from_start, taken + scramble(best)):
                return True
            self.low[best] -= from_start
            self.high[best] += not from_start
        return False
