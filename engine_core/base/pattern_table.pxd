"""Table entries that each settle many positions: the prover's *patterns*.

A pattern is a few words. It *matches* a position if it differs from the position's `fixed` words
only in its `free` bits. Every bit is compared, so unlike a key it never meets a stranger.

A bucket has a cache line, or *row*, for each word of a pattern, and holds seven patterns side by
side, so that one vector operation tests a word of them all. Each row begins with a header:

    row 0   | sequence: 40 bits | the table's `oldest`: 16 | FIRST_ROW |   word 0 of each pattern
    row 1   | a claim for each pattern, a byte each        | LATER_ROW |   word 1 of each
    row 2   | an effort for each                           | LATER_ROW |   and so on

The rows lie in the memory of table.pxd, which knows them by their lowest byte and takes any that it
needs. A bucket that has lost a row, or dates from before the table was cleared, counts as empty.

Threads share a bucket under a sequence lock. A writer marks the first header, or gives up if
another has, and counts the sequence up when it is done. A reader copies a pattern, and then checks
that the header was unmarked and is unchanged, so it never acts on one that is half written.
"""

from base.bits cimport high_product, lowest_bit, prefetch, shared_load, unlikely
from base.table cimport FIRST_ROW, LATER_ROW, LOCKED_ROW, Table
from base.types cimport Value, uint8_t, uint64_t


cdef extern from "base/pattern_scan.h" nogil:
    ctypedef uint64_t Word "zs_pattern_word"

    int matching_slots "zs_matching_slots" (
        const uint64_t* bucket, int rows, const Word* fixed, const Word* free
    )
    int bytes_between "zs_bytes_between" (uint64_t word, int least, int most)
    uint64_t begin_reading "zs_acquire" (const uint64_t* header)
    void end_reading "zs_end_reading" ()
    bint begin_writing "zs_begin_writing" (uint64_t* header, uint64_t expected, uint64_t locked)
    void end_writing "zs_release" (uint64_t* header, uint64_t value)

cdef enum:
    ROW = 8       # words
    SLOTS = 0xFE  # a bit for each; the header takes the place of slot 0
    SEQUENCE_STEP = 1 << 24
    CLAIM_LIMIT = 63  # a pattern's value is at most this far from zero
    # An effort starts at so much for each doubling of the proof's nodes, and a hit adds as much.
    # Each pattern that is pushed out takes 1 from the others, so none stays for ever.
    EFFORT_STEP = 2
    MAX_EFFORT = 127

# That one player gets at least some value. It is a byte that rises with the value, and never 0.
ctypedef int Claim


cdef inline Claim claim_of(bint is_for_mover, Value value) noexcept nogil:
    return 128 * is_for_mover + CLAIM_LIMIT + 1 + value


cdef inline Value value_claimed(Claim claim) noexcept nogil:
    return (claim & 127) - CLAIM_LIMIT - 1


cdef inline uint64_t* bucket_of(
    const Table* table, int rows, uint64_t group, bint is_for_mover
) noexcept nogil:
    """A group of positions has two buckets side by side, one for each player's claims."""
    cdef uint64_t pair = high_product(group, table.bucket_count // (2 * rows))
    return <uint64_t*>(table.buckets + rows * (2 * pair + ((group >> 20 ^ is_for_mover) & 1)))


cdef inline void fetch_rows(const uint64_t* bucket, int rows) noexcept nogil:
    cdef int row
    for row in range(rows):
        prefetch(bucket + ROW * row)


cdef inline uint64_t stamp_of(const Table* table) noexcept nogil:
    return table.oldest << 8 | FIRST_ROW


cdef inline bint is_current(
    const Table* table, const uint64_t* bucket, int rows, uint64_t header
) noexcept nogil:
    cdef uint64_t wrong = header % SEQUENCE_STEP ^ stamp_of(table)
    cdef int row
    for row in range(1, rows):
        wrong |= bucket[ROW * row] & 0xFF ^ LATER_ROW
    return wrong == 0


cdef inline int slots_that_fit(
    const uint64_t* bucket, int rows, const Word* fixed, const Word* free, uint64_t claims,
    Claim needed,
) noexcept nogil:
    """A bit for each pattern that matches in its first `rows` words, and claims enough."""
    cdef int slots = matching_slots(bucket, rows, fixed, free)
    return slots & bytes_between(claims, needed, needed | 127) & SLOTS


cdef inline bint may_hold(
    const uint64_t* bucket, int rows, const Word* fixed, const Word* free, Claim needed
) noexcept nogil:
    """Whether `read_pattern` is worth a try, by the first rows alone."""
    return slots_that_fit(bucket, rows, fixed, free, bucket[ROW], needed) != 0


cdef inline Claim read_pattern(
    const Table* table, uint64_t* bucket, int rows,
    const Word* fixed, const Word* free, Claim needed, Word* pattern,
) noexcept nogil:
    """Copy out a matching pattern that claims what is needed or more. Return its claim, or 0."""
    cdef uint64_t header = begin_reading(bucket), claims = bucket[ROW]
    cdef int slots = slots_that_fit(bucket, rows, fixed, free, claims, needed)
    if slots == 0:
        return 0
    cdef int row, slot = lowest_bit(slots)
    for row in range(rows):
        pattern[row] = bucket[ROW * row + slot]
    cdef bint is_valid = is_current(table, bucket, rows, header)
    end_reading()
    if unlikely(not is_valid or shared_load(bucket) != header):
        return 0
    cdef uint8_t* effort = <uint8_t*>&bucket[2 * ROW] + slot  # no lock, as no value rests on it
    effort[0] = min(effort[0] + EFFORT_STEP, <int>MAX_EFFORT)
    return claims >> 8 * slot & 0xFF


cdef inline void write_pattern(
    const Table* table, uint64_t* bucket, int rows, const Word* pattern, Claim claim, int effort
) noexcept nogil:
    """Store over the pattern with the least effort. `effort` is log2 of the proof's nodes."""
    cdef uint64_t header = begin_reading(bucket)
    if header & 0xFF == LOCKED_ROW or not begin_writing(bucket, header, LOCKED_ROW):
        return
    cdef uint64_t kept = -<uint64_t>is_current(table, bucket, rows, header)
    cdef uint64_t claims = bucket[ROW] & kept, efforts = bucket[2 * ROW] & kept
    cdef int row, slot, least = 1 << 30
    for slot in range(1, ROW):
        least = min(least, <int>(efforts >> 8 * slot & MAX_EFFORT) * ROW + slot)
    slot = least & (ROW - 1)
    if least >= ROW:
        efforts = aged(efforts)
    for row in range(rows):
        bucket[ROW * row + slot] = pattern[row]
    bucket[ROW] = later_header(claims, slot, claim)
    bucket[2 * ROW] = later_header(efforts, slot, min(EFFORT_STEP * effort + 1, <int>MAX_EFFORT))
    for row in range(3, rows):
        bucket[ROW * row] = LATER_ROW
    end_writing(bucket, (header // SEQUENCE_STEP + 1) * SEQUENCE_STEP | stamp_of(table))


cdef inline uint64_t aged(uint64_t efforts) noexcept nogil:
    """Take 1 from each slot's byte that is above 1, which carries when 126 is added."""
    cdef uint64_t ones = 0x0101010101010100ULL
    return efforts - (((efforts & 127 * ones) + 126 * ones) >> 7 & ones)


cdef inline uint64_t later_header(uint64_t header, int slot, uint64_t byte) noexcept nogil:
    return header & ~(<uint64_t>0xFF << 8 * slot | 0xFF) | byte << 8 * slot | LATER_ROW
