"""Zobrist keys for the depth-limited search, and 128-bit keys for proofs."""

from base.bits cimport high_product
from base.types cimport Key, ProofKey, uint64_t


cdef inline uint64_t scramble(uint64_t x) noexcept nogil:
    """SplitMix64's output function: a bijection that makes a counter look random."""
    x = (x + 1) * 0x9E3779B97F4A7C15ULL
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)


cdef inline void fill_zobrist(Key* keys, int count) noexcept nogil:
    """Fill a game's table of keys, the same on every machine."""
    cdef int i
    for i in range(count):
        keys[i] = scramble(i)


cdef inline uint64_t fold(uint64_t x, uint64_t factor) noexcept nogil:
    return high_product(x, factor) ^ (x * factor)


cdef inline ProofKey proof_key(uint64_t a, uint64_t b) noexcept nogil:
    """Mix two words by three Feistel rounds, so that different pairs give different keys."""
    cdef ProofKey key
    a ^= fold(b ^ 0x243F6A8885A308D3ULL, 0x9E3779B97F4A7C15ULL)
    key.index = b ^ fold(a ^ 0x13198A2E03707344ULL, 0xBF58476D1CE4E5B9ULL)
    key.check = a ^ fold(key.index, 0x94D049BB133111EBULL)
    return key


cdef inline ProofKey extend_key(ProofKey key, uint64_t a, uint64_t b) noexcept nogil:
    """Mix in two more words, for positions that take more than two."""
    return proof_key(key.check ^ a, key.index ^ b)
