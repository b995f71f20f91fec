/* One 8x8 bitboard for each of the four axes through a cell. axes.pxd says what each name means. */
#ifndef ZEROSUM_AXES_H
#define ZEROSUM_AXES_H

#include <string.h>

#include "base/bits.h"

#if defined(__AVX2__)

#include <immintrin.h>
#define ZS_AXIS_BLOCKS 1
typedef uint64_t zs_axes __attribute__((vector_size(32), aligned(8)));
#define zs_on_axes(cells) ((zs_axes){0} + (uint64_t)(cells))

ZS_INLINE uint64_t zs_unite_axes(zs_axes x) {
    __m128i half = _mm256_castsi256_si128((__m256i)x) | _mm256_extracti128_si256((__m256i)x, 1);
    return _mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

#else

#define ZS_AXIS_BLOCKS 4
typedef uint64_t zs_axes;
#define zs_on_axes(cells) ((zs_axes)(cells))
#define zs_unite_axes(x) (x)

#endif

ZS_INLINE zs_axes zs_load_axes(const uint64_t *four, int block) {
    zs_axes x;
    memcpy(&x, four + block, sizeof x);
    return x;
}

static const uint64_t zs_first_column = 0x0101010101010101u;
static const uint64_t zs_axis_steps[4] = {1, 7, 8, 9};
static const uint64_t zs_axis_interiors[4] = {
    0x7E7E7E7E7E7E7E7Eu, 0x007E7E7E7E7E7E00u, 0x00FFFFFFFFFFFF00u, 0x007E7E7E7E7E7E00u,
};

#endif
