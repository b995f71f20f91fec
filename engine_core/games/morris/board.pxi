# The board of Nine Men's Morris: a byte for each ring, clockwise from its top left corner.
#
#    0--------1--------2
#    |  8-----9----10  |      Even bits are corners and odd bits are crossings. A step along a
#    |  | 16-17-18  |  |      ring turns a byte by one bit, and a step between rings shifts the
#    7-15-23    19-11--3      crossings by a byte.
#    |  | 22-21-20  |  |
#    | 14----13----12  |
#    6--------5--------4

from libc.stdint cimport uint32_t

ctypedef uint32_t Board

cdef enum:
    POINTS = 24
    ALL_POINTS = 0xFFFFFF
    CORNERS = 0x555555
    CROSSINGS = 0xAAAAAA


cdef inline Board clockwise(Board men) noexcept nogil:
    return (men << 1 & 0xFEFEFE) | (men >> 7 & 0x010101)


cdef inline Board anticlockwise(Board men) noexcept nogil:
    return (men >> 1 & 0x7F7F7F) | (men << 7 & 0x808080)


cdef inline Board inward(Board men) noexcept nogil:
    return men << 8 & CROSSINGS


cdef inline Board outward(Board men) noexcept nogil:
    return men >> 8 & CROSSINGS


cdef inline Board neighbours(Board men) noexcept nogil:
    return clockwise(men) | anticlockwise(men) | inward(men) | outward(men)


cdef inline Board across_pairs(Board men) noexcept nogil:
    """The crossings that have a man beside them on each of the other two rings."""
    return (men << 8 | men >> 16) & (men << 16 | men >> 8) & CROSSINGS


cdef inline Board mill_points(Board men) noexcept nogil:
    """The points, empty or not, on which a man would stand in a mill with two of these."""
    cdef Board ahead = clockwise(men), behind = anticlockwise(men)
    return (
        ahead & behind & CROSSINGS
        | (ahead & clockwise(ahead) | behind & anticlockwise(behind)) & CORNERS
        | across_pairs(men)
    )


cdef inline Board removable(Board men) noexcept nogil:
    """Men in mills are safe, unless all are."""
    cdef Board loose = men & ~mill_points(men)
    return loose if loose != 0 else men
