// A particle as part of a medium.
#include "grid.glsl"
#include "particle.glsl"

// The optical depth through it. A picture at rest has the depth that gives its own alpha.
float particle_thickness(particle p)
{
    if (CELLS == 0 || BLEND != BLEND_VOLUME)
        return p.color.a;
    precise float resting = -0.69314718 * logarithm_of_two(max(1.0 - p.color.a, 1e-6));
    return lerp(resting, p.color.a, p.loose);
}
