"""Table entries of the depth-limited search.

    payload:  | guessed: 1 | bound: 2 | move: 16 | score: 16 |      effort: the depth

All 64 bits of the Zobrist key are compared. With 2^b buckets, b of them chose the bucket, so a
probe meets a stranger with probability 4 / 2^(64 - b): 2e-13 for 64 MiB.
"""

from libc.stdint cimport int16_t

from base.table cimport PAYLOAD_SHIFT, Table, bucket_for, effort_of, read_entry, write_entry
from base.types cimport Key, Move, Score, uint64_t

cdef enum:
    NO_BOUND = 0  # the entry holds only a move
    LOWER_BOUND = 1
    UPPER_BOUND = 2
    EXACT = 3

cdef struct ScoreEntry:
    Score score
    Move move
    int bound
    int depth
    bint guessed  # whether the score rests on an evaluation; if not, it holds at any depth


cdef inline bint read_score(const Table* table, Key key, ScoreEntry* entry) noexcept nogil:
    cdef uint64_t data = read_entry(table, bucket_for(table, key), key)
    cdef uint64_t payload = data >> PAYLOAD_SHIFT
    entry.score = <int16_t>payload
    entry.move = (payload >> 16) & 0xFFFF
    entry.bound = (payload >> 32) & 3
    entry.guessed = (payload >> 34) & 1
    entry.depth = effort_of(data)
    return data != 0


cdef inline void write_score(const Table* table, Key key, const ScoreEntry* entry) noexcept nogil:
    cdef uint64_t payload = (
        <uint64_t>(entry.score & 0xFFFF)
        | <uint64_t>entry.move << 16
        | <uint64_t>entry.bound << 32
        | <uint64_t>entry.guessed << 34
    )
    write_entry(table, bucket_for(table, key), key, payload, entry.depth)
