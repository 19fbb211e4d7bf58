// How open each cell is to light from all round: the mean of six ways out, two along each axis. It
// runs once for each axis, and the last leaves the result as grid_read expects it.
layout(local_size_x = 32, local_size_y = 4) in;
layout(location = UNIFORM_STAGE) uniform uint axis;

#include "grid.glsl"

layout(binding = TEXTURE_SURROUND) uniform highp usampler2DArray depth_texture; // of each cell
layout(r32ui, binding = 0) uniform highp uimage2DArray open_image;

int side;

ivec3 cell_at(int along)
{
    ivec3 cell = ivec3(gl_GlobalInvocationID.xy, along);
    return axis == 0u ? cell.zxy : axis == 1u ? cell.xzy : cell;
}

float depth_at(int along)
{
    ivec3 cell = cell_at(min(along, side - 1));
    precise float depth =
        grid_texel(depth_texture, ivec3(cell.xy, min(cell.z, side - 2)), float(cell.z == side - 1));
    return along < side ? depth : 0.0;
}

void main()
{
    side = int(lights.surround.size.x);
    if (any(greaterThanEqual(gl_GlobalInvocationID.xy, uvec2(side))))
        return;
    precise float total = 0.0, before = 0.0;
    for (int along = 0; along < side; along++)
        total += depth_at(along);

    // A surface is smeared over a cell and its neighbours, so those don't count against it.
    precise vec3 near = vec3(0.0, 0.0, depth_at(0));
    uint last = 0u;
    for (int along = 0; along < side; along++) {
        before += near.x;
        near = vec3(near.yz, depth_at(along + 1));
        precise float after = max(total - before - near.x - near.y - near.z, 0.0);
        precise float open = (reciprocal(1.0 + before) + reciprocal(1.0 + after)) * 0.16666667;
        open += axis == 0u ? 0.0 : uintBitsToFloat(imageLoad(open_image, cell_at(along)).x);
        if (axis < 2u)
            imageStore(open_image, cell_at(along), uvec4(floatBitsToUint(open)));
        else if (along > 0)
            imageStore(open_image, cell_at(along - 1), uvec4(last | grid_half(open) << 16));
        last = grid_half(open);
    }
}
