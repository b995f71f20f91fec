/* Several bitboards side by side in one register. lanes.pxd says what each function does.
 *
 * Code written over zs_lanes with C's operators compiles to 8 lanes on AVX-512, 4 on AVX2,
 * 2 on NEON and SSE2, and plain integer code elsewhere and for 128-bit boards (ZS_WIDE_BOARD).
 */
#ifndef ZEROSUM_LANES_H
#define ZEROSUM_LANES_H

#include <string.h>

#include "base/bits.h"

#if defined(ZS_WIDE_BOARD)
typedef zs_u128 zs_board;
#define zs_count_cells zs_count128
#define zs_lowest_cell zs_lowest128
#define zs_high_word(board) ((uint64_t)((board) >> 64))
#define zs_swap_board(x) ((zs_u128)__builtin_bswap64(x) << 64 | __builtin_bswap64((x) >> 64))
#else
typedef uint64_t zs_board;
#define zs_count_cells zs_count64
#define zs_lowest_cell __builtin_ctzll
#define zs_high_word(board) ((uint64_t)0)
#define zs_swap_board __builtin_bswap64
#endif

#if defined(ZS_WIDE_BOARD)
#define ZS_LANE_COUNT 1
#elif defined(__AVX512BW__)
#include <immintrin.h>
#define ZS_LANE_COUNT 8
#define ZS_X86(name) _mm512_##name
#define ZS_REPEAT16(bytes) _mm512_broadcast_i32x4(bytes)
#define zs_any(x) (_mm512_test_epi64_mask((__m512i)(x), (__m512i)(x)) != 0)
typedef __m512i zs_register;
#elif defined(__AVX2__)
#include <immintrin.h>
#define ZS_LANE_COUNT 4
#define ZS_X86(name) _mm256_##name
#define ZS_REPEAT16(bytes) _mm256_broadcastsi128_si256(bytes)
#define zs_any(x) (!_mm256_testz_si256((__m256i)(x), (__m256i)(x)))
typedef __m256i zs_register;
#elif defined(__SSE2__)
#include <emmintrin.h>
#define ZS_LANE_COUNT 2
#define zs_any(x) (_mm_movemask_epi8(_mm_cmpeq_epi8((__m128i)(x), _mm_setzero_si128())) != 0xFFFF)
#elif defined(__aarch64__)
#include <arm_neon.h>
#define ZS_LANE_COUNT 2
#define zs_any(x) (vmaxvq_u32((uint32x4_t)(x)) != 0)
#else
#define ZS_LANE_COUNT 1
#endif

#if ZS_LANE_COUNT == 1

typedef zs_board zs_lanes;
#define zs_any(x) ((x) != 0)
#define zs_splat(board) ((zs_lanes)(board))
#define zs_first(x) (x)
#define zs_is_zero(x) (-(zs_lanes)((x) == 0))
#define zs_greater(a, b) (-(zs_lanes)((int64_t)(a) > (int64_t)(b)))
#define zs_counts(x) ((zs_lanes)zs_count_cells(x))
#define zs_times(x, factor) ((zs_lanes)((int64_t)(x) * (factor)))
#define zs_swap_bytes zs_swap_board
#define zs_store_numbers(target, x) (*(target) = (int64_t)(x))

ZS_INLINE zs_lanes zs_deal(zs_board *cells) {
    zs_board lowest = *cells & -*cells;
    *cells ^= lowest;
    return lowest;
}

#else

typedef uint64_t zs_lanes __attribute__((vector_size(8 * ZS_LANE_COUNT), aligned(8)));
typedef int64_t zs_signed_lanes __attribute__((vector_size(8 * ZS_LANE_COUNT)));
#define zs_splat(board) ((zs_lanes){0} + (zs_board)(board))
#define zs_first(x) ((x)[0])
#define zs_store_numbers(target, x) zs_store_lanes((zs_board *)(target), x)

ZS_INLINE zs_lanes zs_deal(zs_board *cells) {
    zs_lanes dealt = {0};
    _Pragma("GCC unroll 8") for (int lane = 0; lane < ZS_LANE_COUNT; lane++) {
        dealt[lane] = *cells & -*cells;
        *cells &= *cells - 1;
    }
    return dealt;
}

#if defined(__SSE2__) && !defined(ZS_X86)

/* SSE2 compares only the halves of a lane, and cannot look bytes up in a table. */
ZS_INLINE zs_lanes zs_is_zero(zs_lanes x) {
    __m128i halves = _mm_cmpeq_epi32((__m128i)x, _mm_setzero_si128());
    return (zs_lanes)(halves & _mm_shuffle_epi32(halves, 0xB1));
}

#define zs_greater(a, b) ((zs_lanes)_mm_shuffle_epi32(_mm_srai_epi32((__m128i)((b) - (a)), 31), 0xF5))
#define zs_times(x, factor) ((x) * (uint64_t)(factor))

ZS_INLINE zs_lanes zs_counts(zs_lanes x) {
    x -= (x >> 1) & 0x5555555555555555u;
    x = (x & 0x3333333333333333u) + ((x >> 2) & 0x3333333333333333u);
    x = (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0Fu;
    return (zs_lanes)_mm_sad_epu8((__m128i)x, _mm_setzero_si128());
}

ZS_INLINE zs_lanes zs_swap_bytes(zs_lanes x) {
    __m128i words = _mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)x, 0x1B), 0x1B);
    return (zs_lanes)(_mm_slli_epi16(words, 8) | _mm_srli_epi16(words, 8));
}

#else

#define zs_is_zero(x) ((zs_lanes)((x) == 0))
#define zs_greater(a, b) ((zs_lanes)((zs_signed_lanes)(a) > (zs_signed_lanes)(b)))

#endif

#if defined(ZS_X86)

ZS_INLINE zs_lanes zs_counts(zs_lanes x) {
#if defined(__AVX512VPOPCNTDQ__)
    return (zs_lanes)_mm512_popcnt_epi64((__m512i)x);
#else
    const zs_register in_nibble =
        ZS_REPEAT16(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const uint64_t nibbles = 0x0F0F0F0F0F0F0F0Fu;
    zs_register low = ZS_X86(shuffle_epi8)(in_nibble, (zs_register)(x & nibbles));
    zs_register high = ZS_X86(shuffle_epi8)(in_nibble, (zs_register)((x >> 4) & nibbles));
    return (zs_lanes)ZS_X86(sad_epu8)(ZS_X86(add_epi8)(low, high), (zs_register)zs_splat(0));
#endif
}

ZS_INLINE zs_lanes zs_swap_bytes(zs_lanes x) {
    const __m128i order = _mm_setr_epi8(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8);
    return (zs_lanes)ZS_X86(shuffle_epi8)((zs_register)x, ZS_REPEAT16(order));
}

#define zs_times(x, factor) \
    ((zs_lanes)ZS_X86(mul_epi32)((zs_register)(x), ZS_X86(set1_epi32)(factor)))

#elif defined(__aarch64__)

#define zs_counts(x) ((zs_lanes)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)(x))))))
#define zs_swap_bytes(x) ((zs_lanes)vrev64q_u8((uint8x16_t)(x)))
#define zs_times(x, factor) ((zs_lanes)vmull_n_s32(vmovn_s64((int64x2_t)(x)), factor))

#endif
#endif

ZS_INLINE zs_lanes zs_load_lanes(const zs_board *source) {
    zs_lanes x;
    memcpy(&x, source, sizeof x);
    return x;
}

ZS_INLINE void zs_store_lanes(zs_board *target, zs_lanes x) { memcpy(target, &x, sizeof x); }

#endif
