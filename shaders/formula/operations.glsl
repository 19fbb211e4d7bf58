// The operations of gles/scene/formula/formula.h. Each takes and gives zero, or a magnitude from
// 1e-18 to 1e18, so none meets an infinity, or a subnormal number that matters.
#include "random.glsl"

float tame(float x)
{
    return abs(x) < 1e-18 ? 0.0 : clamp(x, -1e18, 1e18);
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
    return x == 0.0 ? 0.0 : tame(reciprocal(x));
}

// A whole quotient is exact, so that floor(index / 100) changes at just the right index.
float formula_divide(float a, float b, float inverted)
{
    precise float quotient = formula_multiply(a, inverted);
    precise float whole = floor(quotient + 0.5), back = whole * b;
    return back == a && b != 0.0 ? tame(whole) : quotient;
}

float formula_remainder(float a, float b, float inverted)
{
    precise float y = a - b * floor(formula_divide(a, b, inverted));
    return tame(clamp(y, min(b, 0.0), max(b, 0.0)));
}

float formula_exp2(float x)
{
    return tame(power_of_two(x));
}

float formula_log2(float x)
{
    return x > 0.0 ? tame(logarithm_of_two(max(x, 1e-18))) : 0.0;
}

float formula_power(float base, float exponent)
{
    precise float size = formula_exp2(formula_multiply(exponent, formula_log2(abs(base))));
    precise float halved = 0.5 * exponent, nearest = floor(size + 0.5);
    bool whole = floor(exponent) == exponent;
    size = whole && exponent > 0.0 && floor(base) == base ? nearest : size;
    size = base < 0.0 && floor(halved) != halved ? -size : size;
    return base == 0.0 || (base < 0.0 && !whole) ? float(exponent == 0.0) : tame(size);
}

float formula_abs(float x)
{
    return abs(x);
}

float formula_floor(float x)
{
    return floor(x);
}

float formula_min(float a, float b)
{
    return min(a, b);
}

float formula_max(float a, float b)
{
    return max(a, b);
}

float formula_less(float a, float b)
{
    return float(a < b);
}

float formula_equal(float a, float b)
{
    return float(a == b);
}

float formula_select(float condition, float a, float b)
{
    return condition != 0.0 ? a : b;
}

// A whole root is exact.
float formula_root(float x)
{
    precise float y = root(x), whole = floor(y + 0.5), back = whole * whole;
    return tame(back == x ? whole : y);
}

float formula_sine(float turns)
{
    return abs(turns) < 4194304.0 ? tame(clamp(sine(turns), -1.0, 1.0)) : 0.0;
}

// Folded to within a sixteenth of a turn of an axis or a diagonal, where Gregory's series is quick.
float formula_angle(float y, float x)
{
    precise float small = min(abs(x), abs(y)), large = max(abs(x), abs(y));
    precise float limit = 0.4142 * large, difference = small - large, sum = small + large;
    bool past = small > limit;
    precise float z = past ? difference : small;
    z = formula_multiply(z, reciprocal(max(past ? sum : large, 1e-18)));
    precise float s = max(z * z, 1e-18);
    precise float turns = 0.017683883 - s * (0.014468631 - s * (0.012242688 - s * 0.010610330));
    turns =
        z * (0.15915494 - s * (0.053051648 - s * (0.031830989 - s * (0.022736420 - s * turns))));
    turns += past ? 0.125 : 0.0;
    turns = abs(y) > abs(x) ? 0.25 - turns : turns;
    turns = x < 0.0 ? 0.5 - turns : turns;
    return tame(y < 0.0 ? -turns : turns);
}

float formula_random(float k, int stream, uint key)
{
    return share_of(hash(key + random_bits(hash(floatBitsToUint(tame(k))), stream)));
}

float formula_component(vec3 vector, int index)
{
    return tame(vector[index]);
}
