# For a game without patterns. None of these is called: the prover uses exact keys.

from base.types cimport Value, uint64_t

cdef enum:
    HAS_PATTERNS = 0
    SCREENED_WORDS = 0

cdef struct Pattern:
    char nothing


cdef inline int pattern_words(const Game* game) noexcept nogil:
    return 3


cdef inline Value explain_bound(
    const Game* game, const Children* children, int index, bint is_for_mover, Value needed,
    Pattern* pattern,
) noexcept nogil:
    return needed


cdef inline void explain_unlisted_moves(
    const Game* game, const Children* children, Pattern* pattern
) noexcept nogil:
    pass


cdef inline void explain_known(
    const Game* game, const Node* node, bint is_for_mover, Pattern* pattern
) noexcept nogil:
    pass


cdef inline void lift_pattern(
    const Game* game, const Children* children, int index, bint is_for_parent, Pattern* pattern
) noexcept nogil:
    pass


cdef inline void unite_patterns(Pattern* pattern, const Pattern* other) noexcept nogil:
    pass


cdef inline uint64_t child_group(
    const Game* game, const Children* children, int index, bint split
) noexcept nogil:
    return 0


cdef inline void describe_child(
    const Game* game, const Children* children, int index, bint is_for_mover,
    Pattern* fixed, Pattern* free,
) noexcept nogil:
    pass


cdef inline Pattern pattern_for_table(
    const Game* game, const Children* children, int index, const Pattern* given
) noexcept nogil:
    return given[0]


cdef inline Pattern pattern_from_table(
    const Game* game, const Children* children, int index, const Pattern* given
) noexcept nogil:
    return given[0]
