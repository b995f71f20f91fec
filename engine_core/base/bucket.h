/* Finds a key among the four entries of a bucket. table.pxd describes the bucket. */
#ifndef ZEROSUM_BUCKET_H
#define ZEROSUM_BUCKET_H

#include "base/bits.h"

#if defined(__AVX2__)
#include <immintrin.h>
#endif

/* The slot that holds the key if one does, and otherwise any slot. It takes no branch, since which
 * slot matches is the least predictable thing in a search. */
ZS_INLINE int zs_likely_slot(const uint64_t *checks, const uint64_t *data, uint64_t key) {
#if defined(__AVX2__)
    __m256i keys = _mm256_load_si256((const __m256i *)checks) ^ *(const __m256i *)data;
    __m256i matches = _mm256_cmpeq_epi64(keys, _mm256_set1_epi64x(key));
    return __builtin_ctz(_mm256_movemask_pd((__m256d)matches) | 8);
#else
    int matches = 8;
    for (int slot = 0; slot < 3; slot++)
        matches |= ((zs_load(&checks[slot]) ^ zs_load(&data[slot])) == key) << slot;
    return __builtin_ctz(matches);
#endif
}

#endif
