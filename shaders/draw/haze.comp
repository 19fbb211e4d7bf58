// Smooths the haze's sums into amounts for a pixel.
layout(local_size_x = 32, local_size_y = 4) in;
layout(
    location = UNIFORM_BAND) uniform uvec4 band; // width, first row, rows, and the planes' stride

#include "haze.glsl"
#include "window.glsl"

layout(std430, binding = STORAGE_SUMS) buffer sum_storage
{
    uvec4 sums[];
};

void main()
{
    uvec2 corner = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(corner + 4u, VEIL_CELLS(band.xz))))
        return;
    precise vec4 paint = vec4(0.0);
    precise float depth = 0.0;
    for (uint y = 0u; y < 5u; y++) {
        for (uint x = 0u; x < 5u; x++) {
            // Together they are 1 over the unit and a cell's 16 pixels.
            precise float weight =
                float((min(x, 4u - x) + 1u) * (min(y, 4u - y) + 1u)) * 1.8838011e-7;
            paint += vec4(fetch(sum_window, sums, haze_index(0u, corner + uvec2(x, y)))) * weight;
            depth +=
                float(fetch(sum_window, sums, haze_index(1u, corner + uvec2(x, y))).x) * weight;
        }
    }
    sums[haze_index(2u, corner + 2u)] = floatBitsToUint(paint);
    sums[haze_index(3u, corner + 2u)].x = floatBitsToUint(depth);
}
