"""Bit tricks, atomics and hints to the compiler."""

from libc.stdint cimport uint64_t


cdef extern from "base/bits.h" nogil:
    ctypedef float Floats "zs_floats"  # eight, side by side

    # Cython knows no 128-bit type, so it is told of a 64-bit one under the real name.
    # Write `<u128>1 << n`: a bare literal is shifted as 64 bits.
    ctypedef unsigned long long u128 "zs_u128"

    int count_bits "zs_count64" (uint64_t bits)
    int lowest_bit "__builtin_ctzll" (uint64_t bits)  # its index; bits must not be 0
    int bit_length "zs_bit_length64" (uint64_t bits)
    uint64_t swap_bytes "__builtin_bswap64" (uint64_t bits)
    uint64_t high_product "zs_high_product" (uint64_t a, uint64_t b)

    bint unlikely "zs_unlikely" (bint condition)
    void prefetch "__builtin_prefetch" (const void* address)

    # A field that takes no room, and puts the next one at the start of a cache line. A struct that
    # has one needs `allocate_lines`.
    ctypedef struct LineStart "zs_line_start":
        pass

    # Words that threads share. Each access is whole, but none is ordered against another.
    uint64_t shared_load "zs_load" (const uint64_t* word)
    void shared_store "zs_store" (uint64_t* word, uint64_t value)
