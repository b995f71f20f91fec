# What the prover's habits go by: every two and every three columns that stand side by side.

from base.lanes cimport Board, lowest_cell
from base.types cimport Value, uint64_t

cdef enum:
    MAX_SCENES = 2 * MAX_COLUMNS
    MOST_SCENE_BITS = 13
    LEAST_HABIT_PLIES = 13
    LEAST_SHARED_HABIT_PLIES = 25


cdef inline int list_scenes(
    const Game* game, const Children* children, Value beta, uint64_t* hashes
) noexcept nogil:
    """Each player has scenes of their own for each kind of test, as they have networks."""
    cdef const Node* node = &children.parent
    cdef Board rest = node.us + (node.us | node.them) + game.bottom  # a mark tops each column
    cdef uint64_t two = lowest_columns(game, 2), three = lowest_columns(game, 3)
    cdef uint64_t place = network_for(children.empty_count, beta) * 0xD6E8FEB86659FD93ULL
    cdef int column
    for column in range(game.width - 1):
        place += 0xBF58476D1CE4E5B9ULL
        hashes[2 * column] = place + (<uint64_t>rest & two) * 0x9E3779B97F4A7C15ULL
        hashes[2 * column + 1] = place + (<uint64_t>rest & three) * 0x9E3779B97F4A7C15ULL
        rest >>= stride(game)
    return max(2 * game.width - 3, 0)  # no three start in the last column but one


cdef inline uint64_t lowest_columns(const Game* game, int count) noexcept nogil:
    """As much of them as fits a word."""
    return (<uint64_t>1 << min(count * stride(game), 63)) - 1


cdef inline int move_slot(const Game* game, const Children* children, int index) noexcept nogil:
    return game.slot_of[lowest_cell(children.move[index])]
