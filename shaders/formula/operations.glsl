// The operations of gles/scene/formula/formula.h. Each takes and gives zero, or a magnitude from
// 1e-18 to 1e18, so none meets an infinity, or a subnormal number that matters. That holds for
// the side of a choice that isn't taken too, since a driver may work out both.
#include "random.glsl"

float tame(float x)
{
    precise float y = abs(x) < 1e-18 ? 0.0 : clamp(x, -1e18, 1e18);
    return y;
}

float formula_add(float a, float b)
{
    precise float y = a + b;
    return tame(y);
}

float formula_subtract(float a, float b)
{
    precise float y = a - b;
    return tame(y);
}

float formula_multiply(float a, float b)
{
    precise float y = a * b;
    return tame(y);
}

float formula_invert(float x)
{
    precise float y = reciprocal(x == 0.0 ? 1.0 : x);
    y = x == 0.0 ? 0.0 : y;
    return tame(y);
}

// A whole quotient is exact, so that floor(index / 100) changes at just the right index.
float formula_divide(float a, float b, float inverted)
{
    precise float quotient = formula_multiply(a, inverted);
    precise float whole = floor(quotient + 0.5), back = whole * b;
    precise float y = back == a && b != 0.0 ? whole : quotient;
    return tame(y);
}

float formula_remainder(float a, float b, float inverted)
{
    precise float y = a - b * floor(formula_divide(a, b, inverted));
    y = clamp(y, min(b, 0.0), max(b, 0.0));
    return tame(y);
}

float formula_exp2(float x)
{
    return tame(power_of_two(x));
}

float formula_log2(float x)
{
    precise float y = logarithm_of_two(max(x, 1e-18));
    y = x > 0.0 ? y : 0.0;
    return tame(y);
}

float formula_power(float base, float exponent)
{
    precise float size = formula_exp2(formula_multiply(exponent, formula_log2(abs(base))));
    precise float halved = 0.5 * exponent, nearest = floor(size + 0.5);
    bool whole = floor(exponent) == exponent;
    size = whole && exponent > 0.0 && floor(base) == base ? nearest : size;
    size = base < 0.0 && floor(halved) != halved ? -size : size;
    precise float otherwise = exponent == 0.0 ? 1.0 : 0.0;
    size = base == 0.0 || (base < 0.0 && !whole) ? otherwise : size;
    return tame(size);
}

float formula_abs(float x)
{
    precise float y = abs(x);
    return y;
}

float formula_floor(float x)
{
    precise float y = floor(x);
    return y;
}

float formula_min(float a, float b)
{
    precise float y = min(a, b);
    return y;
}

float formula_max(float a, float b)
{
    precise float y = max(a, b);
    return y;
}

float formula_less(float a, float b)
{
    precise float y = a < b ? 1.0 : 0.0;
    return y;
}

float formula_equal(float a, float b)
{
    precise float y = a == b ? 1.0 : 0.0;
    return y;
}

float formula_select(float condition, float a, float b)
{
    precise float y = condition != 0.0 ? a : b;
    return y;
}

// A whole root is exact.
float formula_root(float x)
{
    precise float y = root(x), whole = floor(y + 0.5), back = whole * whole;
    y = back == x ? whole : y;
    return tame(y);
}

float formula_sine(float turns)
{
    precise float y = sine(turns);
    y = abs(turns) < 4194304.0 ? clamp(y, -1.0, 1.0) : 0.0;
    return tame(y);
}

// Folded to within a sixteenth of a turn of an axis or a diagonal, where Gregory's series is quick.
float formula_angle(float y, float x)
{
    precise float small = min(abs(x), abs(y)), large = max(abs(x), abs(y));
    precise float limit = 0.4142 * large, difference = small - large, sum = small + large;
    bool past = small > limit;
    precise float z = past ? difference : small;
    precise float inverted = reciprocal(max(past ? sum : large, 1e-18));
    z = formula_multiply(z, inverted);
    precise float s = max(z * z, 1e-18);
    precise float turns = 0.017683883 - s * (0.014468631 - s * (0.012242688 - s * 0.010610330));
    turns =
        z * (0.15915494 - s * (0.053051648 - s * (0.031830989 - s * (0.022736420 - s * turns))));
    turns += past ? 0.125 : 0.0;
    turns = abs(y) > abs(x) ? 0.25 - turns : turns;
    turns = x < 0.0 ? 0.5 - turns : turns;
    turns = y < 0.0 ? -turns : turns;
    return tame(turns);
}

// A driver may lose track of a zero's sign, so that is cleared as an integer.
float formula_random(float k, int stream, uint key)
{
    uint bits = floatBitsToUint(k);
    bits = bits == 0x80000000u ? 0u : bits;
    return share_of(hash(key + random_bits(hash(bits), stream)));
}

float formula_component(vec3 vector, int index)
{
    return tame(vector[index]);
}
