/* Several bitboards side by side. lanes.pxd says what each function does.
 *
 * Code written over zs_lanes with C's operators compiles to a lane for each word of a register
 * (words.h). A 128-bit board (ZS_WIDE_BOARD) takes a word in each of two registers, which needs
 * x86 and C++ (wide_lanes.h). Anything else gets one lane, in plain integer code.
 */
#ifndef ZEROSUM_LANES_H
#define ZEROSUM_LANES_H

#include <string.h>

#include "base/bits.h"
#include "base/words.h"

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

#if defined(ZS_WIDE_BOARD) && defined(ZS_X86)

#define ZS_LANE_COUNT ZS_WORD_COUNT
#include "base/wide_lanes.h"

#else

#if defined(ZS_WORD_COUNT) && !defined(ZS_WIDE_BOARD)

#define ZS_LANE_COUNT ZS_WORD_COUNT
typedef zs_words zs_lanes;
#define zs_any zs_any_word
#define zs_splat zs_repeat_word
#define zs_first(x) ((x)[0])
#define zs_is_zero zs_zero_words
#define zs_greater zs_greater_words
#define zs_counts zs_count_words
#define zs_times zs_multiply_words
#define zs_swap_bytes zs_swap_words
#define zs_numbers(x) (x)
#define zs_as_lanes(numbers) (numbers)
#define zs_store_numbers(target, x) zs_store_lanes((zs_board *)(target), x)

ZS_INLINE zs_lanes zs_deal(zs_board *cells) {
    zs_lanes dealt = {0};
    _Pragma("GCC unroll 8") for (int lane = 0; lane < ZS_LANE_COUNT; lane++) {
        dealt[lane] = *cells & -*cells;
        *cells &= *cells - 1;
    }
    return dealt;
}

#else

#define ZS_LANE_COUNT 1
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

#endif

ZS_INLINE zs_lanes zs_load_lanes(const zs_board *source) {
    zs_lanes x;
    memcpy(&x, source, sizeof x);
    return x;
}

ZS_INLINE void zs_store_lanes(zs_board *target, zs_lanes x) { memcpy(target, &x, sizeof x); }

#endif
#endif
