/* Lanes of 128-bit boards: their low words in one register, and their high words in another.
 *
 * This is the core's only C++. Overloading the operators lets the game's code stay as it is.
 */
#ifndef ZEROSUM_WIDE_LANES_H
#define ZEROSUM_WIDE_LANES_H

struct zs_lanes {
    zs_words low, high;

    zs_lanes() = default;
    zs_lanes(zs_words low, zs_words high) : low(low), high(high) {}
    zs_lanes(zs_board board) : low(zs_repeat_word(board)), high(zs_repeat_word(board >> 64)) {}
};

ZS_INLINE zs_lanes operator~(zs_lanes x) { return {~x.low, ~x.high}; }
ZS_INLINE zs_lanes operator&(zs_lanes a, zs_lanes b) { return {a.low & b.low, a.high & b.high}; }
ZS_INLINE zs_lanes operator|(zs_lanes a, zs_lanes b) { return {a.low | b.low, a.high | b.high}; }
ZS_INLINE zs_lanes operator^(zs_lanes a, zs_lanes b) { return {a.low ^ b.low, a.high ^ b.high}; }

/* A true comparison is -1, so the carry is taken away and the borrow added. */
ZS_INLINE zs_lanes operator+(zs_lanes a, zs_lanes b) {
    return {a.low + b.low, a.high + b.high - (zs_words)(a.low + b.low < b.low)};
}

ZS_INLINE zs_lanes operator-(zs_lanes a, zs_lanes b) {
    return {a.low - b.low, a.high - b.high + (zs_words)(a.low < b.low)};
}

/* The processor's shifts give 0 for a count outside 0 to 63, where C's are undefined. */
ZS_INLINE zs_words zs_shift_up(zs_words x, int count) {
    if (__builtin_constant_p(count)) return count & ~63 ? zs_repeat_word(0) : x << (count & 63);
    return (zs_words)ZS_X86(sllv_epi64)((zs_register)x, (zs_register)zs_repeat_word(count));
}

ZS_INLINE zs_words zs_shift_down(zs_words x, int count) {
    if (__builtin_constant_p(count)) return count & ~63 ? zs_repeat_word(0) : x >> (count & 63);
    return (zs_words)ZS_X86(srlv_epi64)((zs_register)x, (zs_register)zs_repeat_word(count));
}

ZS_INLINE zs_lanes operator<<(zs_lanes x, int count) {
    zs_words crossing = zs_shift_down(x.low, 64 - count) | zs_shift_up(x.low, count - 64);
    return {zs_shift_up(x.low, count), zs_shift_up(x.high, count) | crossing};
}

ZS_INLINE zs_lanes operator>>(zs_lanes x, int count) {
    zs_words crossing = zs_shift_up(x.high, 64 - count) | zs_shift_down(x.high, count - 64);
    return {zs_shift_down(x.low, count) | crossing, zs_shift_down(x.high, count)};
}

/* A mask fills both words. A number is read from the low word alone. */
ZS_INLINE zs_lanes zs_twice(zs_words x) { return {x, x}; }
ZS_INLINE zs_lanes zs_as_lanes(zs_words x) { return {x, zs_repeat_word(0)}; }

#define zs_splat(board) zs_lanes((zs_board)(board))
#define zs_numbers(x) ((x).low)
ZS_INLINE zs_board zs_first(zs_lanes x) { return (zs_board)x.high[0] << 64 | x.low[0]; }
ZS_INLINE int zs_any(zs_lanes x) { return zs_any_word(x.low | x.high); }
ZS_INLINE zs_lanes zs_is_zero(zs_lanes x) { return zs_twice(zs_zero_words(x.low | x.high)); }
ZS_INLINE void zs_store_numbers(int64_t *target, zs_lanes x) { memcpy(target, &x.low, sizeof x.low); }

ZS_INLINE zs_lanes zs_greater(zs_lanes a, zs_lanes b) {
    return zs_twice(zs_greater_words(a.low, b.low));
}

ZS_INLINE zs_lanes zs_counts(zs_lanes x) {
    return zs_as_lanes(zs_count_words(x.low) + zs_count_words(x.high));
}

ZS_INLINE zs_lanes zs_times(zs_lanes x, int factor) {
    return zs_as_lanes(zs_multiply_words(x.low, factor));
}

ZS_INLINE zs_lanes zs_swap_bytes(zs_lanes x) {
    return {zs_swap_words(x.high), zs_swap_words(x.low)};
}

/* In memory each board's two words lie together. */
#if defined(__clang__)
#define ZS_PICK __builtin_shufflevector
#else
#define ZS_PICK(a, b, ...) __builtin_shuffle(a, b, zs_words{__VA_ARGS__})
#endif

ZS_INLINE zs_lanes zs_load_lanes(const zs_board *source) {
    zs_words a, b;
    memcpy(&a, source, sizeof a);
    memcpy(&b, source + ZS_LANE_COUNT / 2, sizeof b);
#if ZS_LANE_COUNT == 8
    return {ZS_PICK(a, b, 0, 2, 4, 6, 8, 10, 12, 14), ZS_PICK(a, b, 1, 3, 5, 7, 9, 11, 13, 15)};
#else
    return {ZS_PICK(a, b, 0, 2, 4, 6), ZS_PICK(a, b, 1, 3, 5, 7)};
#endif
}

ZS_INLINE void zs_store_lanes(zs_board *target, zs_lanes x) {
#if ZS_LANE_COUNT == 8
    zs_words a = ZS_PICK(x.low, x.high, 0, 8, 1, 9, 2, 10, 3, 11);
    zs_words b = ZS_PICK(x.low, x.high, 4, 12, 5, 13, 6, 14, 7, 15);
#else
    zs_words a = ZS_PICK(x.low, x.high, 0, 4, 1, 5), b = ZS_PICK(x.low, x.high, 2, 6, 3, 7);
#endif
    memcpy(target, &a, sizeof a);
    memcpy(target + ZS_LANE_COUNT / 2, &b, sizeof b);
}

ZS_INLINE zs_lanes zs_deal(zs_board *cells) {
    zs_lanes dealt = zs_splat(0);
    _Pragma("GCC unroll 8") for (int lane = 0; lane < ZS_LANE_COUNT; lane++) {
        zs_board lowest = *cells & -*cells;
        dealt.low[lane] = lowest;
        dealt.high[lane] = lowest >> 64;
        *cells ^= lowest;
    }
    return dealt;
}

#endif
