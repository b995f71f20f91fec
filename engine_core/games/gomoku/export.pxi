# What Python needs besides the kernel: the size of the tables, and the shapes for training.

from base.types cimport int64_t

TABLE_BYTES = sizeof(Tables)


def cell_codes(parameters, records):
    """For each record, the bytes of `State.codes`. Arrays stand for their addresses."""
    cdef int64_t values[6]
    cdef Game game
    cdef State state
    cdef bytes record
    values[:] = [*parameters[:4], *[array.ctypes.data for array in parameters[4:]]]
    setup(&game, values)
    found = []
    for record in records:
        read_record(&game, record, &state)
        found.append((<char*>state.codes)[:2 * game.size * sizeof(Code)])
    return found
