// One pass over a band: lays a layer on the film, develops the film, or both.
layout(local_size_x = 32, local_size_y = 4) in;
layout(
    location = UNIFORM_EXPOSING) uniform vec2 exposing; // the layer's gain, and 1 over its samples
layout(location = UNIFORM_BAND) uniform uvec4 band;     // width, first row, rows
#if SOFTWARE
layout(location = UNIFORM_CORNER) uniform uvec2 corner; // of the part that may change
#else
const uvec2 corner = uvec2(0u);
#endif

#include "film.glsl"
#if RESOLVE
#include "resolve.glsl"
#endif
#if DEVELOP
#include "develop.glsl"
#endif

void main()
{
    uvec2 inside = corner + gl_GlobalInvocationID.xy;
    LEAVE_IF(any(greaterThanEqual(inside, band.xz)));
    uint pixel = inside.y * band.x + inside.x;
    uvec2 position = inside + uvec2(0u, band.y);

    precise exposure e = exposure(vec4(0.0), vec3(0.0));
#if !FIRST
    e = film_read(pixel);
#endif
#if RESOLVE
    e = resolve(e, position, pixel);
#endif
#if DEVELOP
    develop(e, position, pixel);
#else
    film_write(pixel, e);
#endif
}
