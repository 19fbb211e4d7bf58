// Simplex noise: each corner of the tetrahedron around a point has a random slope, which fades with
// the distance from it. Time turns each slope round an ellipse at a rate of its own, so the noise
// never stands still, and it repeats if the rates are rounded to whole turns in a period.
#include "operations.glsl"

struct simplex_corner {
    float value;
    vec3 gradient;
    vec3 axis; // about which the gradient swirls
};

// From -1 to 1.
vec3 noise_bytes(uint word)
{
    precise vec3 bytes = (vec3((uvec3(word) >> uvec3(0u, 8u, 16u)) & 255u) - 127.5) * 0.0078431373;
    return bytes;
}

// The corners are numbered along the way from a cell's lowest to its highest.
simplex_corner noise_corner(vec3 point, float time, float period, uint seed, int number)
{
    // The shift keeps whole numbers off the corners, where the noise is always zero.
    precise vec3 at = clamp(point, -1e6, 1e6) * 0.625 + vec3(0.3125, 0.15625, 0.4375);
    precise vec3 skewed = at + (at.x + at.y + at.z) * 0.33333333, cell = floor(skewed);
    precise vec3 away = skewed - cell;
    ivec3 rank = ivec3(away.x >= away.y, away.y > away.x, away.z > away.x) +
                 ivec3(away.x >= away.z, away.y >= away.z, away.z > away.y);
    ivec3 onward = ivec3(greaterThan(rank + number, ivec3(2)));
    away -= vec3(onward);
    away -= (away.x + away.y + away.z) * 0.16666667;

    uvec3 parts = uvec3(ivec3(cell) + onward) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    uint key = hash(seed + parts.x + parts.y + parts.z), second = hash(key);
    precise float rate = 0.1875 + float(key >> 24) * 0.0009765625;
    precise float rounded = max(floor(rate * period + 0.5), 1.0) * formula_invert(period);
    precise vec2 turn = circle((period > 0.0 ? rounded : rate) * clamp(time, -1e6, 1e6));
    precise vec3 slope = noise_bytes(key) * turn.x + noise_bytes(second) * turn.y;

    precise float near = max(0.5 - inner(away, away), 0.0), rise = inner(slope, away);
    precise float value = near * near * near * rise;
    precise vec3 gradient = (slope * near - away * (6.0 * rise)) * (near * near);
    precise simplex_corner c = simplex_corner(value, gradient, noise_bytes(hash(second)));
    return c;
}

// Written out, so that the corners share their work, and spend none of llvmpipe's iterations.
#define CORNER(number) noise_corner(vec3(x, y, z), time, period, seed, number)

float formula_noise(float x, float y, float z, float time, float period, uint seed)
{
    precise float sum =
        48.0 * (CORNER(0).value + CORNER(1).value + CORNER(2).value + CORNER(3).value);
    sum = tame(sum);
    sum *= inverse_root(1.0 + sum * sum);
    return tame(sum);
}

// A gradient crossed with a constant axis is a curl, and so is a sum of them.
vec3 swirl(simplex_corner c, int in_plane)
{
    return outer(c.gradient, in_plane != 0 ? vec3(0.0, 0.0, 1.0) : c.axis);
}

vec3 formula_curl(float x, float y, float z, float time, float period, int in_plane, uint seed)
{
    precise vec3 sum = 16.0 * (swirl(CORNER(0), in_plane) + swirl(CORNER(1), in_plane) +
                               swirl(CORNER(2), in_plane) + swirl(CORNER(3), in_plane));
    return sum;
}
