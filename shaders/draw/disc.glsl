// A round footprint of radius 1: level in the middle, then a ramp in the squared distance. A ramp
// of that kind has an area that is simple to find, so light is conserved. gles/draw/brush.c must
// agree.
#include "exact.glsl"

struct disc {
    float inside, outside; // squared
    float steepness;
    float glow;
};

// The edge is blurred over this much of the squared radius on each side.
disc disc_of(float edge, float softness)
{
    precise float firm = 1.0 - softness;
    precise disc d = disc(max(firm * firm - edge, 0.0), 1.0 + edge * firm, 0.0, softness);
    d.steepness = safe_reciprocal(d.outside - d.inside);
    return d;
}

float disc_area(disc d)
{
    precise float ramp = 0.5 - 0.25 * d.glow, area = 3.1415927 * lerp(d.inside, d.outside, ramp);
    return area;
}

float disc_level(disc d, float distance_squared)
{
    precise float t = saturate((d.outside - distance_squared) * d.steepness);
    precise float rise = 3.0 - 2.0 * t, level = t * t * lerp(rise, t, d.glow);
    return level;
}

// The mean level along a line, which passes the centre at a distance and is `along` from there at
// its middle. The level part is exact, and each ramp is a three-point Gauss sum.
float disc_streak(disc d, float aside, float along, float span, float inverse_span)
{
    precise float miss = aside * aside;
    precise float far = root(d.outside - miss), near = root(d.inside - miss);
    precise vec4 cuts = clamp((vec4(-far, -near, near, far) - along) * inverse_span, -0.5, 0.5);
    precise vec2 widths = cuts.yw - cuts.xz;
    precise vec2 middles = along + 0.5 * span * (cuts.xz + cuts.yw);
    precise float mean = cuts.z - cuts.y;
    for (int i = -1; i <= 1; i++) {
        precise vec2 at = middles + widths * (span * 0.38729833 * float(i));
        precise vec2 squares = miss + at * at;
        precise vec2 levels = vec2(disc_level(d, squares.x), disc_level(d, squares.y));
        mean += inner(levels, widths) * (i == 0 ? 0.44444444 : 0.27777778);
    }
    return mean;
}
