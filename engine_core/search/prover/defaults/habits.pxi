from base.types cimport Value, uint64_t

cdef enum:
    MAX_SCENES = 1
    MOST_SCENE_BITS = 0
    LEAST_HABIT_PLIES = 1
    LEAST_SHARED_HABIT_PLIES = 1


cdef inline int plies_to_decide(const Children* children, Value beta) noexcept nogil:
    """Too few for habits, so the compiler drops them."""
    return 0


cdef inline int list_scenes(
    const Game* game, const Children* children, Value beta, uint64_t* hashes
) noexcept nogil:
    return 0


cdef inline int move_slot(const Game* game, const Children* children, int index) noexcept nogil:
    return 0
