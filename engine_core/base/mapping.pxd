"""Reading a mapped file that may be cut short meanwhile, or whose disk may fail.

Either raises SIGBUS, which ends the process. No check beforehand can rule that out.
"""

cdef extern from "base/mapping.h" nogil:
    # Call this once. A SIGBUS from outside `read_mapped` is passed on to whoever had it before.
    void catch_mapping_faults "zs_catch_mapping_faults" ()
    # Returns False if `read` was abandoned at a fault, so it must hold no lock or memory.
    bint read_mapped "zs_read_mapped" (void (*read)(void*) noexcept nogil, void* argument)
