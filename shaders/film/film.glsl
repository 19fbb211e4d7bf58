// What the passes over the film share.
#include "spare.glsl"
#include "window.glsl"

layout(std140, binding = UNIFORMS_FILM) uniform film_uniforms
{
    film_block film;
};

// Linear. Surfaces are premultiplied, and at most white; light adds to them without limit.
struct exposure {
    vec4 surface;
    vec3 light;
};

// A plane of surfaces, then one of light.
layout(std430, binding = STORAGE_FILM) buffer film_storage
{
    vec4 exposures[];
};

exposure film_read(uint pixel)
{
    uint light = uint(SURFACE) * film.band_pixels + pixel;
    return exposure(SURFACE != 0 ? fetch_floats(film_window, exposures, pixel) : vec4(0.0),
                    LIGHT != 0 ? fetch_floats(film_window, exposures, light).rgb : vec3(0.0));
}

// llvmpipe writes more slowly than it reads, and most of a film is often as it was.
void film_store(uint index, vec4 value)
{
#if SOFTWARE
    if (fetch(film_window, exposures, index) != floatBitsToUint(value) && !is_spare)
#endif
        exposures[index] = value;
}

void film_write(uint pixel, exposure e)
{
    if (SURFACE != 0)
        film_store(pixel, e.surface);
    if (LIGHT != 0)
        film_store(uint(SURFACE) * film.band_pixels + pixel, vec4(e.light, 0.0));
}
