"""What the processor can run."""

cdef extern from * nogil:
    """
    #if defined(__x86_64__)
    #define zs_has(feature) __builtin_cpu_supports(feature)
    #else
    #define zs_has(feature) 0
    #endif
    #define zs_has_avx2() (zs_has("avx2") && zs_has("bmi") && zs_has("bmi2") && zs_has("popcnt"))
    #define zs_has_avx512bw() (zs_has_avx2() && zs_has("avx512f") && zs_has("avx512bw") \
                               && zs_has("avx512dq") && zs_has("avx512vl"))
    #define zs_has_avx512() (zs_has_avx512bw() && zs_has("avx512vpopcntdq") && zs_has("avx512vnni"))
    """
    bint has_avx2 "zs_has_avx2" ()
    bint has_avx512bw "zs_has_avx512bw" ()
    bint has_avx512 "zs_has_avx512" ()
