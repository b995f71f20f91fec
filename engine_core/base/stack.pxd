"""The calling thread's stack, which grows downwards on every supported processor."""

from libc.stdint cimport int64_t


cdef extern from "base/stack.h" nogil:
    int64_t stack_pointer "zs_stack_pointer" ()
    int64_t stack_end "zs_stack_end" ()  # its lowest address; 0 where the system does not tell
