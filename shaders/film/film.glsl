// What the passes over the film share.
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
    return exposure(SURFACE != 0 ? exposures[pixel] : vec4(0.0),
                    LIGHT != 0 ? exposures[uint(SURFACE) * film.band_pixels + pixel].rgb
                               : vec3(0.0));
}

void film_write(uint pixel, exposure e)
{
    if (SURFACE != 0)
        exposures[pixel] = e.surface;
    if (LIGHT != 0)
        exposures[uint(SURFACE) * film.band_pixels + pixel] = vec4(e.light, 0.0);
}
