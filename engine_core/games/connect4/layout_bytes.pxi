# Four in a row on flat boards, with whole bytes for each column, so every shift is a constant and
# a mirror image is a byte swap. The module sets COLUMN_BYTES to 1 or 2. On 7x6:
#
#    5 13 21 29 37 45 53
#    .  .  .  .  .  .  .
#    0  8 16 24 32 40 48

from base.lanes cimport Board, Lanes, splat, swap_board_bytes, swap_lane_bytes


cdef inline int stride_for(int height) noexcept nogil:
    return 8 * COLUMN_BYTES


cdef inline int stride(const Game* game) noexcept nogil:
    return 8 * COLUMN_BYTES


cdef inline int key_number(const Game* game, int bit) noexcept nogil:
    """Users store keys, so a tall board has those that layout_packed.pxi would give it."""
    return bit if COLUMN_BYTES == 1 else (bit >> 4) * (game.height + 1) + (bit & 15)


cdef inline bint is_plain(const Game* game) noexcept nogil:
    return True


cdef inline bint is_cylinder(const Game* game) noexcept nogil:
    return False


cdef inline Lanes mirror(const Game* game, Lanes cells) noexcept nogil:
    cells = swap_lane_bytes(cells)
    if COLUMN_BYTES == 2:  # each column's own two go back
        cells = cells >> 8 & splat(even_bytes()) | (cells & splat(even_bytes())) << 8
    return cells >> 8 * (<int>sizeof(Board) - COLUMN_BYTES * game.width)


cdef inline Board mirror_board(const Game* game, Board cells) noexcept nogil:
    cells = swap_board_bytes(cells)
    if COLUMN_BYTES == 2:
        cells = cells >> 8 & even_bytes() | (cells & even_bytes()) << 8
    return cells >> 8 * (<int>sizeof(Board) - COLUMN_BYTES * game.width)


cdef inline Board even_bytes() noexcept nogil:
    return ~<Board>0 // 257
