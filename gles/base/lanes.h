// Four floats at a time, with the same bits as the shaders' arithmetic (shaders/exact.glsl).
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Each lane does the same IEEE or integer operation at any width, so the results are the same.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST_VECTORS
#endif
#define INLINE static inline __attribute__((always_inline))

typedef float lanes __attribute__((vector_size(16)));
typedef int32_t int_lanes __attribute__((vector_size(16)));
typedef uint32_t word_lanes __attribute__((vector_size(16)));

INLINE lanes lanes_of(float x)
{
    return (lanes){x, x, x, x};
}

// Each gives `b` where either is not a number.
INLINE lanes lanes_min(lanes a, lanes b)
{
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    return (lanes)(((a < b) & (int_lanes)a) | (~(a < b) & (int_lanes)b));
#endif
}

INLINE lanes lanes_max(lanes a, lanes b)
{
#ifdef __SSE__
    return __builtin_ia32_maxps(a, b);
#else
    return (lanes)(((a > b) & (int_lanes)a) | (~(a > b) & (int_lanes)b));
#endif
}

INLINE lanes lanes_clamp(lanes x, float low, float high)
{
    return lanes_min(lanes_max(x, lanes_of(low)), lanes_of(high));
}

INLINE lanes lanes_abs(lanes x)
{
    return (lanes)((word_lanes)x & 0x7fffffffU);
}

INLINE lanes lanes_from(int_lanes x)
{
    return __builtin_convertvector(x, lanes);
}

// Anything beyond a billion counts as that.
INLINE int_lanes lanes_floor(lanes x)
{
    x = lanes_clamp(x, -1e9F, 1e9F);
    int_lanes whole = __builtin_convertvector(x, int_lanes);
    return whole + (lanes_from(whole) > x);
}

INLINE bool lanes_any_top_bit(word_lanes x)
{
#ifdef __SSE__
    return __builtin_ia32_movmskps((lanes)x);
#else
    return (x[0] | x[1] | x[2] | x[3]) >> 31;
#endif
}

// Zero for a negative number.
INLINE lanes lanes_root(lanes x)
{
    lanes least = lanes_max(x, lanes_of(1e-30F)), halved = 0.5F * least;
    lanes y = (lanes)(0x5f375a86U - ((word_lanes)least >> 1));
    y = y * (1.5F - halved * y * y);
    y = y * (1.5F - halved * y * y);
    y = y + y * (0.5F - halved * y * y);
    return lanes_max(x, lanes_of(0)) * y;
}
