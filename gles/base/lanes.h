// Four floats at a time, with the same bits as the shaders' arithmetic (shaders/exact.glsl).
#pragma once

#include <stdint.h>

typedef float lanes __attribute__((vector_size(16)));
typedef int32_t int_lanes __attribute__((vector_size(16)));
typedef uint32_t word_lanes __attribute__((vector_size(16)));

static inline lanes lanes_of(float x)
{
    return (lanes){x, x, x, x};
}

// Each gives `b` where either is not a number.
static inline lanes lanes_min(lanes a, lanes b)
{
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    return (lanes)(((a < b) & (int_lanes)a) | (~(a < b) & (int_lanes)b));
#endif
}

static inline lanes lanes_max(lanes a, lanes b)
{
#ifdef __SSE__
    return __builtin_ia32_maxps(a, b);
#else
    return (lanes)(((a > b) & (int_lanes)a) | (~(a > b) & (int_lanes)b));
#endif
}

static inline lanes lanes_clamp(lanes x, float low, float high)
{
    return lanes_min(lanes_max(x, lanes_of(low)), lanes_of(high));
}

static inline lanes lanes_abs(lanes x)
{
    return (lanes)((word_lanes)x & 0x7fffffffU);
}

// Zero for a negative number.
static inline lanes lanes_root(lanes x)
{
    lanes least = lanes_max(x, lanes_of(1e-30F)), halved = 0.5F * least;
    lanes y = (lanes)(0x5f375a86U - ((word_lanes)least >> 1));
    y = y * (1.5F - halved * y * y);
    y = y * (1.5F - halved * y * y);
    y = y + y * (0.5F - halved * y * y);
    return lanes_max(x, lanes_of(0)) * y;
}
