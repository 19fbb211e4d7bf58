// What a volume does to a footprint. Part of splat.glsl.
#include "medium.glsl"

layout(binding = TEXTURE_CAMERA) uniform highp usampler2DArray camera_texture;

// A speck of a density stands for many, so it is spread this much in width, and is fainter.
const float SPREAD = 1.5;

// Gives the particle's optical depth.
float volume_fit(particle p, float depth, precise inout figure g, precise inout footprint f)
{
    f.paint.rgb *= lights.gain;
    f.weight = camera_slice(depth);
    precise float thickness = particle_thickness(p) * layer.sample_share;
    if (DENSE != 0) {
        g.right *= SPREAD;
        g.down *= SPREAD;
        g.area *= SPREAD * SPREAD;
        thickness *= p.segment ? 0.66666667 : 0.44444444; // a trail grows no longer
    }
    return thickness;
}

// The weight of a footprint's paint in a pixel. The factor keeps faint weights precise.
float volume_weight(footprint f, vec2 position, precise inout vec4 paint)
{
    // Few specks leave gaps that many would not. The depth that hides just this share of a pixel,
    // -log(1 - a), makes up for them, so that the mean coverage is the same at any count.
    precise float a = min(paint.a, 0.5);
    if (DENSE != 0)
        paint *= 1.0 + a * (0.5 + a * (0.3 + a * 0.47));
    precise float weight = 4.0 * grid_read(camera_texture, lights.camera.size,
                                           vec3(camera_column(position), f.weight));
    return weight;
}
