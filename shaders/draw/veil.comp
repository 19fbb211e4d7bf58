// Smooths the veil's sums into a colour and a coverage for each cell.
#include "exact.glsl"
#include "window.glsl"

layout(local_size_x = 32, local_size_y = 4) in;
layout(
    location = UNIFORM_BAND) uniform uvec4 band; // width, first row, rows, and the planes' stride

layout(std430, binding = STORAGE_SUMS) buffer sum_storage
{
    uvec4 sums[];
};

void main()
{
    uvec2 size = VEIL_CELLS(band.xz), corner = gl_GlobalInvocationID.xy;
    if (corner.x + 4u >= size.x || corner.y + 4u >= size.y)
        return;
    uint first = 2u * band.w + corner.y * size.x + corner.x;
    precise vec4 sum = vec4(0.0), corners = vec4(0.0);
    for (uint y = 0u; y < 5u; y++) {
        for (uint x = 0u; x < 5u; x++) {
            // A cell is full at 0.7 of a picture's density at rest, and counts for no more.
            uvec4 words = fetch(sum_window, sums, first + y * size.x + x);
            precise vec4 cell = vec4(ivec4(words >> 1)) * 7.6293945e-6;
            cell *= reciprocal(max(cell.a, 0.7));
            sum += cell * float((min(x, 4u - x) + 1u) * (min(y, 4u - y) + 1u));
            if (x != 2u && y != 2u)
                corners[x / 3u + 2u * (y / 3u)] += cell.a;
        }
    }
    // A gap has particles on all sides. Beside an edge or a lone filament some corner is empty, so
    // those stay sharp.
    precise float emptiest = min(min(corners.x, corners.y), min(corners.z, corners.w));
    precise float fullness = min(min(sum.a * 0.015, emptiest * 1.5), 1.0);
    precise float coverage = fullness * (2.0 - fullness) * smoothed(fullness * 4.0);
    precise vec4 veil = vec4(min(sum.rgb * reciprocal(max(sum.a, 0.01)), 1.0), 1.0) * coverage;
    sums[first + (size.y + 2u) * size.x + 2u] = floatBitsToUint(veil);
}
