# Slots for Tic-Tac-Two.
#
# The sets of cells that one side can hold are numbered, and the moves work on those numbers. A
# *frame* is the grid's place together with X's set. Of the frames that are images of each other
# only the least has slots: a *block* of them, one for each side to move and each set of O's.
# Sets that overlap X's are never reached, so they cost a bit each in the file.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from base.bits cimport count_bits, lowest_bit, unlikely
from base.slots cimport ABSENT, DRAWN, LOST, NO_SLOT, WON, Code, Slot

ctypedef uint64_t Board
ctypedef uint32_t Set  # the number of a set of cells; the empty set is 0

cdef enum:
    MAX_NEIGHBOURS = 16 * 64 + 8
    MAX_SYMMETRIES = 8

cdef struct Frame:
    uint32_t block
    uint32_t symmetries  # a bit for each that takes this frame to its block's

cdef struct Space:
    int cells
    int pieces
    int unlock
    int rows                      # that the grid's corner can be in
    int columns
    size_t sets
    int symmetry_count
    const Board* boards           # [set]
    const Set* toggled            # [set][cell]: with that cell added or taken away
    const Set* set_images         # [symmetry][set]
    const uint32_t* place_images  # [symmetry][place]
    const Board* grids            # [place]: the cells inside
    const uint8_t* shows_line     # [place][set]
    const Frame* frames           # [place][X's set]
    const uint64_t* block_frames  # [block]

cdef struct Cursor:
    Slot start  # of the slots that differ only in O's set
    Slot end
    int turn
    int place   # of the grid, counted row by row
    Set sets[2]


cdef void setup_space(Space* space, const int64_t* parameters) noexcept nogil:
    space.cells, space.pieces, space.unlock = parameters[0], parameters[1], parameters[2]
    space.rows, space.columns = parameters[3], parameters[4]
    space.sets, space.symmetry_count = parameters[5], parameters[6]
    space.boards = <const Board*>parameters[7]
    space.toggled = <const Set*>parameters[8]
    space.set_images = <const Set*>parameters[9]
    space.place_images = <const uint32_t*>parameters[10]
    space.grids = <const Board*>parameters[11]
    space.shows_line = <const uint8_t*>parameters[12]
    space.frames = <const Frame*>parameters[13]
    space.block_frames = <const uint64_t*>parameters[14]


cdef inline Set toggle(const Space* space, Set pieces, int cell) noexcept nogil:
    return space.toggled[<size_t>pieces * space.cells + cell]


cdef inline Set image(const Space* space, int symmetry, Set pieces) noexcept nogil:
    return space.set_images[symmetry * space.sets + pieces]


cdef inline Slot find_slot(const Space* space, int turn, int place, Set x, Set o) noexcept nogil:
    """Where several symmetries give the least frame, the least image of O's set decides."""
    cdef Frame frame = space.frames[place * space.sets + x]
    cdef Set least = image(space, lowest_bit(frame.symmetries), o)
    cdef uint32_t rest = frame.symmetries & (frame.symmetries - 1)
    while unlikely(rest != 0):
        least = min(least, image(space, lowest_bit(rest), o))
        rest &= rest - 1
    return (2 * <Slot>frame.block + turn) * space.sets + least


cdef inline int add_toggles(
    const Space* space, const Cursor* cursor, int side, Set pieces, Board cells, Slot* slots
) noexcept nogil:
    """List the positions a ply away in which `side` holds `pieces`, but for one of the cells."""
    cdef int count = 0, turn = cursor.turn ^ 1, place = cursor.place
    cdef Set changed, other = cursor.sets[side ^ 1]
    while cells != 0:
        changed = toggle(space, pieces, lowest_bit(cells))
        if side == 0:
            slots[count] = find_slot(space, turn, place, changed, other)
        else:
            slots[count] = find_slot(space, turn, place, other, changed)
        count += 1
        cells &= cells - 1
    return count


cdef inline int add_unlocked_moves(
    const Space* space, const Cursor* cursor, int side, Board sources, Board targets, Slot* slots
) noexcept nogil:
    """List the moves of a piece and the shifts. Neither changes whether they are allowed."""
    cdef int row, column, count = 0
    cdef int top = cursor.place // space.columns, left = cursor.place % space.columns
    cdef Set lifted, x = cursor.sets[0], o = cursor.sets[1]
    if min(count_bits(space.boards[x]), count_bits(space.boards[o])) < space.unlock:
        return 0
    while sources != 0:
        lifted = toggle(space, cursor.sets[side], lowest_bit(sources))
        count += add_toggles(space, cursor, side, lifted, targets, slots + count)
        sources &= sources - 1
    for row in range(max(top - 1, 0), min(top + 2, space.rows)):
        for column in range(max(left - 1, 0), min(left + 2, space.columns)):
            if row != top or column != left:
                slots[count] = find_slot(space, cursor.turn ^ 1, row * space.columns + column, x, o)
                count += 1
    return count


cdef inline Board taken_cells(const Space* space, const Cursor* cursor) noexcept nogil:
    return space.boards[cursor.sets[0]] | space.boards[cursor.sets[1]]


# The hooks.

cdef inline void reset(Cursor* cursor) noexcept nogil:
    cursor.end = 0


cdef inline void seek(const Space* space, Cursor* cursor, Slot slot) noexcept nogil:
    cdef uint64_t row, frame
    if unlikely(slot >= cursor.end):
        row = slot // space.sets
        frame = space.block_frames[row // 2]
        cursor.start, cursor.end, cursor.turn = row * space.sets, (row + 1) * space.sets, row % 2
        cursor.place, cursor.sets[0] = frame // space.sets, frame % space.sets
    cursor.sets[1] = slot - cursor.start


cdef inline Code ending(const Space* space, const Cursor* cursor) noexcept nogil:
    """A position with no move needs no mention: it has no children, so it stays drawn."""
    cdef const uint8_t* shows_line = space.shows_line + cursor.place * space.sets
    if shows_line[cursor.sets[cursor.turn]]:
        return DRAWN if shows_line[cursor.sets[cursor.turn ^ 1]] else WON
    return LOST if shows_line[cursor.sets[cursor.turn ^ 1]] else ABSENT


cdef inline int list_children(const Space* space, const Cursor* cursor, Slot* slots) noexcept nogil:
    cdef int count = 0, side = cursor.turn
    cdef Board own = space.boards[cursor.sets[side]]
    cdef Board targets = space.grids[cursor.place] & ~taken_cells(space, cursor)
    if count_bits(own) < space.pieces:
        count = add_toggles(space, cursor, side, cursor.sets[side], targets, slots)
    return count + add_unlocked_moves(space, cursor, side, own, targets, slots + count)


cdef inline int list_parents(const Space* space, const Cursor* cursor, Slot* slots) noexcept nogil:
    """A piece in the grid was placed or came from any empty cell, or the grid was shifted."""
    cdef int side = cursor.turn ^ 1
    cdef Board inside = space.boards[cursor.sets[side]] & space.grids[cursor.place]
    cdef Board empty = ~<Board>0 >> (64 - space.cells) & ~taken_cells(space, cursor)
    cdef int count = add_toggles(space, cursor, side, cursor.sets[side], inside, slots)
    return count + add_unlocked_moves(space, cursor, side, inside, empty, slots + count)


cdef inline int weight(const Space* space, const Cursor* cursor) noexcept nogil:
    cdef uint32_t rest = space.frames[cursor.place * space.sets + cursor.sets[0]].symmetries
    cdef int unchanged = 0
    while rest != 0:
        unchanged += image(space, lowest_bit(rest), cursor.sets[1]) == cursor.sets[1]
        rest &= rest - 1
    return space.symmetry_count // unchanged


cdef Slot slot_of(const Space* space, const uint8_t* record) noexcept nogil:
    cdef int cell, side, row = record[1 + space.cells], column = record[2 + space.cells]
    cdef Set sets[2]
    if record[0] > 1 or row >= space.rows or column >= space.columns:
        return NO_SLOT
    sets[0] = sets[1] = 0
    for cell in range(space.cells):
        side = record[1 + cell] - 1
        if side < 0:
            continue
        if side > 1 or count_bits(space.boards[sets[side]]) == space.pieces:
            return NO_SLOT
        sets[side] = toggle(space, sets[side], cell)
    return find_slot(space, record[0], row * space.columns + column, sets[0], sets[1])


cdef int write_images(const Space* space, const Cursor* cursor, uint8_t* record) noexcept nogil:
    """Write a record for each distinct image of the position."""
    cdef uint64_t seen[MAX_SYMMETRIES]
    cdef int i, symmetry, place, count = 0
    cdef Set x, o
    for symmetry in range(space.symmetry_count):
        place = space.place_images[symmetry * space.rows * space.columns + cursor.place]
        x, o = image(space, symmetry, cursor.sets[0]), image(space, symmetry, cursor.sets[1])
        seen[count] = (place * space.sets + x) * space.sets + o
        i = 0
        while seen[i] != seen[count]:
            i += 1
        if i < count:
            continue
        record[0] = cursor.turn
        for i in range(space.cells):
            record[1 + i] = (space.boards[x] >> i & 1) + 2 * (space.boards[o] >> i & 1)
        record[1 + space.cells] = place // space.columns
        record[2 + space.cells] = place % space.columns
        record += 3 + space.cells
        count += 1
    return count
