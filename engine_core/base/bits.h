/* Compiler builtins under portable names. bits.pxd declares them. */
#ifndef ZEROSUM_BITS_H
#define ZEROSUM_BITS_H

#include <stdint.h>

#define ZS_INLINE static inline __attribute__((always_inline))

typedef unsigned __int128 zs_u128;
typedef float zs_floats __attribute__((vector_size(32), aligned(4), may_alias));

ZS_INLINE int zs_count64(uint64_t x) {
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* Without the instruction, the builtin is a call into the compiler's library. */
    x -= (x >> 1) & 0x5555555555555555u;
    x = (x & 0x3333333333333333u) + ((x >> 2) & 0x3333333333333333u);
    return (int)((((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u) >> 56);
#else
    return __builtin_popcountll(x);
#endif
}

ZS_INLINE int zs_count128(zs_u128 x) {
    return zs_count64((uint64_t)x) + zs_count64((uint64_t)(x >> 64));
}

ZS_INLINE int zs_lowest128(zs_u128 x) {
    return (uint64_t)x ? __builtin_ctzll((uint64_t)x) : 64 + __builtin_ctzll((uint64_t)(x >> 64));
}

typedef struct __attribute__((aligned(64))) {} zs_line_start;

#define zs_bit_length64(x) (64 - __builtin_clzll((x) | 1))
#define zs_high_product(a, b) ((uint64_t)(((zs_u128)(a) * (b)) >> 64))
#define zs_unlikely(x) __builtin_expect(!!(x), 0)
#define zs_load(p) __atomic_load_n(p, __ATOMIC_RELAXED)
#define zs_store(p, x) __atomic_store_n(p, x, __ATOMIC_RELAXED)

#endif
