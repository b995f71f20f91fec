# Any board that fits: height + 1 bits a column. On 9x5:
#
#    4 10 16 22 28 34 40 46 52
#    .  .  .  .  .  .  .  .  .
#    0  6 12 18 24 30 36 42 48

from base.lanes cimport Board, Lanes, splat


cdef inline int stride_for(int height) noexcept nogil:
    return height + 1


cdef inline int stride(const Game* game) noexcept nogil:
    return game.stride


cdef inline int key_number(const Game* game, int bit) noexcept nogil:
    return bit


cdef inline bint is_plain(const Game* game) noexcept nogil:
    return game.plain


cdef inline bint is_cylinder(const Game* game) noexcept nogil:
    return game.cylinder


cdef inline Lanes mirror(const Game* game, Lanes cells) noexcept nogil:
    """Swap the columns in pairs, from the outside in, spare bits included."""
    cdef Board left = game.first_column << 1 | 1
    cdef Lanes differences
    cdef int distance = (game.width - 1) * game.stride
    while distance > 0:
        differences = (cells ^ (cells >> distance)) & splat(left)
        cells ^= differences | (differences << distance)
        left <<= game.stride
        distance -= 2 * game.stride
    return cells


cdef inline Board mirror_board(const Game* game, Board cells) noexcept nogil:
    cdef Board image = 0
    cdef int _
    for _ in range(game.width):
        image = image << 1 << game.height | cells & (game.first_column << 1 | 1)
        cells = cells >> 1 >> game.height
    return image
