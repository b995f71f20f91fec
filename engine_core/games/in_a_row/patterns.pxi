# Words of up to 32 bits with a given number set, counted in ascending order; and maps on them.
#
# A word whose set bits are at p1 < p2 < ... has C(p1, 1) + C(p2, 2) + ... smaller words with as
# many bits: its *rank*. The sum splits at bit 16, so a rank takes two lookups.

from libc.stdint cimport uint16_t, uint32_t

from base.bits cimport bit_length, count_bits, u128

cdef enum:
    MAX_CELLS = 32
    HALF = 16
    HALF_VALUES = 1 << HALF

cdef struct Ranks:
    uint32_t choose[MAX_CELLS + 1][HALF + 1]
    uint16_t of_low[HALF_VALUES]
    uint32_t of_high[HALF + 1][HALF_VALUES]  # by the number of bits in the whole word
    uint16_t lows[HALF_VALUES]               # by their number of bits, then by rank
    uint32_t first_low[HALF + 2]

cdef struct Run:
    # The consecutive words that share a high half.
    uint32_t first_rank
    uint32_t size
    uint32_t high
    const uint16_t* lows


cdef void setup_ranks(Ranks* ranks, int length) noexcept nogil:
    """Fill the tables, which start as zeros, for words of up to `length` bits."""
    cdef int n, k, top, word
    for n in range(MAX_CELLS + 1):
        ranks.choose[n][0] = 1
        for k in range(1, min(n, HALF) + 1):
            ranks.choose[n][k] = ranks.choose[n - 1][k - 1] + ranks.choose[n - 1][k]
    for k in range(HALF + 1):
        ranks.first_low[k + 1] = ranks.first_low[k] + ranks.choose[HALF][k]
    for word in range(1, 1 << min(length, HALF)):
        top, k = bit_length(word) - 1, count_bits(word)
        ranks.of_low[word] = ranks.choose[top][k] + ranks.of_low[word ^ 1 << top]
        ranks.lows[ranks.first_low[k] + ranks.of_low[word]] = word
    for k in range(1, HALF + 1):
        for word in range(1, 1 << max(length - HALF, 0)):
            top = bit_length(word) - 1
            ranks.of_high[k][word] = (
                ranks.choose[HALF + top][k] + ranks.of_high[k - 1][word ^ 1 << top]
            )


cdef inline uint32_t rank_of(const Ranks* ranks, uint32_t word, int bits) noexcept nogil:
    return ranks.of_high[bits][word >> HALF] + ranks.of_low[<uint16_t>word]


cdef void find_run(const Ranks* ranks, uint32_t rank, int bits, Run* run) noexcept nogil:
    cdef int place
    run.first_rank = run.high = 0
    for place in range(MAX_CELLS - 1, HALF - 1, -1):
        if bits > 0 and run.first_rank + ranks.choose[place][bits] <= rank:
            run.first_rank += ranks.choose[place][bits]
            run.high |= <uint32_t>1 << place
            bits -= 1
    run.size = ranks.choose[HALF][bits]
    run.lows = &ranks.lows[ranks.first_low[bits]]


# A *map* sends each bit of a word to a set of bits, and the word to their union. It has a table
# for each byte. Moving bits about this way needs no special instruction.

ctypedef fused Bits:
    uint32_t
    u128


cdef inline void fill_map(Bits* tables, const Bits* images, int length) noexcept nogil:
    cdef Bits* table
    cdef int place, size, i
    tables[0] = tables[256] = tables[512] = tables[768] = 0
    for place in range(length):
        table, size = tables + 256 * (place // 8), 1 << place % 8
        for i in range(size):
            table[size + i] = table[i] | images[place]


cdef inline Bits mapped(const Bits* tables, uint32_t word) noexcept nogil:
    return (
        tables[word & 255] | tables[256 + (word >> 8 & 255)]
        | tables[512 + (word >> 16 & 255)] | tables[768 + (word >> 24)]
    )
