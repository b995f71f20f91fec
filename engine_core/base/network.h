/* A small neural network, run on every lane at once. network.pxd says what it computes. */
#ifndef ZEROSUM_NETWORK_H
#define ZEROSUM_NETWORK_H

#include "base/lanes.h"

#define ZS_OCTETS 5
#define ZS_QUADS (2 * ZS_OCTETS)
#define ZS_UNITS 16

typedef struct {
    int8_t weights[ZS_QUADS][ZS_UNITS][4]; /* from four inputs at a time to each unit */
    int32_t biases[ZS_UNITS];
    int32_t outputs[ZS_UNITS];
} zs_network;

#if defined(ZS_X86)

/* Each lane works on two units at a time, one in each half, so both halves get the same inputs. */
ZS_INLINE zs_register zs_two_units(const void *pair) {
    uint64_t word;
    memcpy(&word, pair, sizeof word);
    return (zs_register)zs_repeat_word(word);
}

ZS_INLINE zs_lanes zs_run_network(const zs_network *network, const zs_lanes *octets) {
    zs_register quads[ZS_QUADS], total = (zs_register)zs_repeat_word(0);
    _Pragma("GCC unroll 8") for (int i = 0; i < ZS_OCTETS; i++) {
        quads[2 * i] = ZS_X86(shuffle_epi32)((zs_register)zs_numbers(octets[i]), _MM_PERM_CCAA);
        quads[2 * i + 1] = ZS_X86(shuffle_epi32)((zs_register)zs_numbers(octets[i]), _MM_PERM_DDBB);
    }
    _Pragma("GCC unroll 8") for (int unit = 0; unit < ZS_UNITS; unit += 2) {
        zs_register sums = (zs_register)zs_repeat_word(0);
        _Pragma("GCC unroll 16") for (int i = 0; i < ZS_QUADS; i++) {
            zs_register weights = zs_two_units(network->weights[i][unit]);
#if defined(__AVX512VNNI__)
            sums = _mm512_dpbusd_epi32(sums, quads[i], weights);
#else
            sums = ZS_X86(add_epi16)(sums, ZS_X86(maddubs_epi16)(quads[i], weights));
#endif
        }
#if !defined(__AVX512VNNI__)
        sums = ZS_X86(madd_epi16)(sums, ZS_X86(set1_epi16)(1));
#endif
        sums = ZS_X86(add_epi32)(sums, zs_two_units(&network->biases[unit]));
        sums = ZS_X86(max_epi32)(sums, (zs_register)zs_repeat_word(0));
        sums = ZS_X86(madd_epi16)(sums, zs_two_units(&network->outputs[unit]));
        total = ZS_X86(add_epi32)(total, sums);
    }
    total = ZS_X86(add_epi32)(total, ZS_X86(shuffle_epi32)(total, _MM_PERM_CDAB));
    return zs_as_lanes(zs_multiply_words(total, 1));
}

#else

#if defined(__SSE2__)

/* SSE2 cannot multiply bytes. Each weight moves to the top of 16 bits, which scales it by 256. */
#include <emmintrin.h>

ZS_INLINE int64_t zs_run_one(const zs_network *network, const uint64_t *octets) {
    const __m128i low_bytes = _mm_set1_epi16(0xFF);
    __m128i sums[ZS_UNITS / 4] = {{0}}, total = {0};
    _Pragma("GCC unroll 1") for (int i = 0; i < ZS_QUADS; i++) {
        uint32_t word;
        memcpy(&word, (const char *)octets + 4 * i, sizeof word);
        __m128i quad = _mm_set1_epi32(word);
        __m128i even = quad & low_bytes, odd = _mm_srli_epi16(quad, 8);
        _Pragma("GCC unroll 4") for (int k = 0; k < ZS_UNITS / 4; k++) {
            __m128i weights = _mm_loadu_si128((const __m128i *)network->weights[i][4 * k]);
            sums[k] = _mm_add_epi32(sums[k], _mm_madd_epi16(_mm_slli_epi16(weights, 8), even));
            sums[k] = _mm_add_epi32(sums[k], _mm_madd_epi16(weights & ~low_bytes, odd));
        }
    }
    _Pragma("GCC unroll 4") for (int k = 0; k < ZS_UNITS / 4; k++) {
        __m128i biases = _mm_loadu_si128((const __m128i *)&network->biases[4 * k]);
        __m128i outputs = _mm_loadu_si128((const __m128i *)&network->outputs[4 * k]);
        __m128i units = _mm_add_epi32(_mm_srai_epi32(sums[k], 8), biases);
        units &= _mm_cmpgt_epi32(units, _mm_setzero_si128());
        total = _mm_add_epi32(total, _mm_madd_epi16(units, outputs));
    }
    total = _mm_add_epi32(total, _mm_shuffle_epi32(total, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(total, _mm_shuffle_epi32(total, 0xB1)));
}

#else

typedef int8_t zs_8_bytes __attribute__((vector_size(8), aligned(1), may_alias));
typedef int16_t zs_8_shorts __attribute__((vector_size(16)));

ZS_INLINE int64_t zs_run_one(const zs_network *network, const uint64_t *octets) {
    zs_8_shorts sums[ZS_UNITS / 2] = {{0}};
    for (int i = 0; i < ZS_QUADS; i++) {
        uint64_t quad = (uint32_t)(octets[i / 2] >> 32 * (i % 2));
        quad |= quad << 32;
        zs_8_shorts twice = __builtin_convertvector((zs_8_bytes)quad, zs_8_shorts);
        const zs_8_bytes *weights = (const zs_8_bytes *)network->weights[i];
        for (int pair = 0; pair < ZS_UNITS / 2; pair++)
            sums[pair] += twice * __builtin_convertvector(weights[pair], zs_8_shorts);
    }
    int64_t total = 0;
    for (int unit = 0; unit < ZS_UNITS; unit++) {
        int sum = network->biases[unit];
        for (int i = 0; i < 4; i++) sum += sums[unit / 2][4 * (unit % 2) + i];
        total += (sum > 0 ? sum : 0) * network->outputs[unit];
    }
    return total;
}

#endif

ZS_INLINE zs_lanes zs_run_network(const zs_network *network, const zs_lanes *octets) {
    zs_board inputs[ZS_OCTETS][ZS_LANE_COUNT], results[ZS_LANE_COUNT];
    memcpy(inputs, octets, sizeof inputs);
    for (int lane = 0; lane < ZS_LANE_COUNT; lane++) {
        uint64_t own[ZS_OCTETS];
        for (int i = 0; i < ZS_OCTETS; i++) own[i] = inputs[i][lane];
        results[lane] = zs_run_one(network, own);
    }
    return zs_load_lanes(results);
}

#endif
#endif
