// Arithmetic with the same bits on every device. Drivers round the built-in functions and division
// differently, so these are made of + - *, floor, comparisons and bit casts, all of them precise.
// Angles are in turns.

#define choose(condition, a, b) mix(b, a, condition)

const float TINY = 1e-30;

// For a magnitude between 1e-37 and 1e37.
float reciprocal(float x)
{
    precise float y = uintBitsToFloat(0x7ef311c7u - floatBitsToUint(x));
    y = y * (2.0 - x * y);
    y = y * (2.0 - x * y);
    y = y + y * (1.0 - x * y);
    return y;
}

// For anything finite: near zero it is merely very large.
float safe_reciprocal(float x)
{
    return reciprocal(abs(x) < 1e-15 ? 1e-15 : x);
}

float inverse_root(float x)
{
    precise float y = uintBitsToFloat(0x5f375a86u - (floatBitsToUint(x) >> 1));
    precise float halved = 0.5 * x;
    y = y * (1.5 - halved * y * y);
    y = y * (1.5 - halved * y * y);
    y = y + y * (0.5 - halved * y * y);
    return y;
}

// Zero for a negative number.
float root(float x)
{
    precise float y = max(x, 0.0) * inverse_root(max(x, TINY));
    return y;
}

float fraction(float x)
{
    precise float y = x - floor(x);
    return y;
}

float sine(float turns)
{
    precise float t = turns - floor(turns + 0.5);
    t = 2.0 * clamp(t, -0.25, 0.25) - t;
    precise float s = t * t;
    precise float y = 42.058694 - 15.094643 * s;
    y = t * (6.2831853 + s * (-41.341702 + s * (81.605249 + s * (-76.705860 + s * y))));
    return y;
}

// The cosine and the sine.
vec2 circle(float turns)
{
    precise float t = fraction(turns);
    precise float ahead = t + 0.25;
    precise vec2 y = vec2(sine(ahead), sine(t));
    return y;
}

float power_of_two(float x)
{
    precise float limited = clamp(x, -60.0, 60.0);
    precise float whole = floor(limited + 0.5);
    precise float f = limited - whole;
    precise float y = 0.0096181291 + f * (0.0013333558 + f * 0.00015403530);
    y = 1.0 + f * (0.69314718 + f * (0.24022651 + f * (0.055504109 + f * y)));
    y = y * intBitsToFloat((int(whole) + 127) << 23);
    return y;
}

float logarithm_of_two(float x)
{
    int exponent = (floatBitsToInt(x) - 0x3f3504f3) >> 23;
    precise float mantissa = intBitsToFloat(floatBitsToInt(x) - (exponent << 23));
    precise float above = mantissa + 1.0, z = (mantissa - 1.0) * reciprocal(above);
    precise float s = z * z;
    precise float y =
        float(exponent) + z * (2.8853901 + s * (0.96179669 + s * (0.57707802 + s * 0.41219858)));
    return y;
}

// For a base from 0 to 1.
float power(float base, float exponent)
{
    precise float doublings = exponent * logarithm_of_two(max(base, TINY));
    return min(power_of_two(doublings), 1.0);
}

float lerp(float a, float b, float t)
{
    precise float y = a + (b - a) * t;
    return y;
}

vec3 lerp(vec3 a, vec3 b, float t)
{
    precise vec3 y = a + (b - a) * t;
    return y;
}

vec4 lerp(vec4 a, vec4 b, float t)
{
    precise vec4 y = a + (b - a) * t;
    return y;
}

float saturate(float x)
{
    return clamp(x, 0.0, 1.0);
}

// From 0 to 1, level at both ends.
float smoothed(float x)
{
    precise float t = saturate(x);
    precise float y = t * t * (3.0 - 2.0 * t);
    return y;
}

float inner(vec2 a, vec2 b)
{
    precise float y = a.x * b.x + a.y * b.y;
    return y;
}

float inner(vec3 a, vec3 b)
{
    precise float y = a.x * b.x + a.y * b.y + a.z * b.z;
    return y;
}

float outer(vec2 a, vec2 b)
{
    precise float y = a.x * b.y - a.y * b.x;
    return y;
}

vec3 outer(vec3 a, vec3 b)
{
    precise vec3 y = a.yzx * b.zxy - a.zxy * b.yzx;
    return y;
}

// Zero stays zero.
vec3 unit(vec3 v)
{
    precise vec3 y = v * inverse_root(max(inner(v, v), TINY));
    return y;
}

// Turns v about a unit axis, by an angle from circle().
vec3 turned(vec3 v, vec3 axis, vec2 angle)
{
    precise vec3 y =
        v * angle.x + outer(axis, v) * angle.y + axis * (inner(axis, v) * (1.0 - angle.x));
    return y;
}

float largest(vec3 v)
{
    return max(v.x, max(v.y, v.z));
}

// Arithmetic in a call's arguments is not precise, whatever the result is assigned to. So the
// functions of one number take it through a precise variable. Other callers must name their own.
precise float argument;
#define reciprocal(x) reciprocal(argument = (x))
#define safe_reciprocal(x) safe_reciprocal(argument = (x))
#define inverse_root(x) inverse_root(argument = (x))
#define root(x) root(argument = (x))
#define fraction(x) fraction(argument = (x))
#define sine(x) sine(argument = (x))
#define circle(x) circle(argument = (x))
#define power_of_two(x) power_of_two(argument = (x))
#define logarithm_of_two(x) logarithm_of_two(argument = (x))
#define saturate(x) saturate(argument = (x))
#define smoothed(x) smoothed(argument = (x))
