// Shrinks what glows in a band of the film into the bloom's first level.
#include "film.glsl"
#include "pyramid.glsl"

layout(local_size_x = 32, local_size_y = 4) in;
layout(location = UNIFORM_BAND) uniform uvec4 band; // width, first row, rows

// The part of a surface that is above the threshold.
vec3 shining(vec4 surface)
{
    precise vec3 above = max(surface.rgb - film.bloom_threshold * 1.00001 * surface.a, 0.0);
#if HUE
    precise float peak = max(largest(surface.rgb), TINY);
    above = surface.rgb * (largest(above) * reciprocal(peak));
#endif
    return above;
}

void main()
{
    uvec2 first = gl_GlobalInvocationID.xy << film.bloom_shift;
    LEAVE_IF(any(greaterThanEqual(first, band.xz)));
    uvec2 end = min(first + (1u << film.bloom_shift), band.xz);
    precise vec3 sum = vec3(0.0);
    uvec2 at = first;
    do {
        precise exposure e = film_read(at.y * band.x + at.x);
        sum += e.light + shining(e.surface);
        at = at.x + 1u < end.x ? uvec2(at.x + 1u, at.y) : uvec2(first.x, at.y + 1u);
    } while (at.y < end.y);
    sum *= reciprocal(float((end.x - first.x) * (end.y - first.y)));
    uint row = gl_GlobalInvocationID.y + (band.y >> film.bloom_shift);
    uint index = row * film.bloom_size.x + gl_GlobalInvocationID.x;
    if (!is_spare)
        glow[index] = vec4(sum, 0.0);
}
