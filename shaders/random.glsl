// Randomness is a hash of a key and an attribute's number, so that no draw disturbs another.
#include "exact.glsl"

// Every stored preset's pixels rest on these numbers, so none may change. The next free one is 105.
const int RANDOM_BIRTH = 80, RANDOM_CONE = 88, RANDOM_TWINKLE = 90, RANDOM_TUMBLE = 92;
const int RANDOM_SPRITE = 94, RANDOM_ROUNDING = 95, RANDOM_JITTER = 96, RANDOM_ORDER = 100;
const int RANDOM_DIFFUSION = 102;
const int RANDOM_SHADOW = 200, RANDOM_STAIN = 203; // to 210

// The first of a value's four numbers. Twenty values come before those above, and the rest far
// after.
int value_stream(int which)
{
    return 4 * which + (which < 20 ? 0 : 1024);
}

uint hash(uint x)
{
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

uint random_bits(uint key, int which)
{
    return hash(key + uint(which + 1) * 0x9e3779b9u);
}

// From 0 up to 1.
float share_of(uint bits)
{
    precise float share = float(int(bits >> 8)) * 5.9604645e-8;
    return share;
}

float random(uint key, int which)
{
    return share_of(random_bits(key, which));
}

// It uses three numbers.
vec3 random_shares(uint key, int which)
{
    return vec3(random(key, which), random(key, which + 1), random(key, which + 2));
}

uint random_below(uint key, int which, uint count)
{
    uint high, low;
    umulExtended(random_bits(key, which), count, high, low);
    return high;
}

// A unit vector, evenly over the part of the sphere above a height.
vec3 direction_of(vec2 shares, float lowest)
{
    precise float drop = shares.x * (1.0 - lowest);
    precise vec3 direction = vec3(circle(shares.y) * root(drop * (2.0 - drop)), 1.0 - drop);
    return direction;
}

// It uses two numbers.
vec3 random_direction(uint key, int which, float lowest)
{
    return direction_of(vec2(random(key, which), random(key, which + 1)), lowest);
}
