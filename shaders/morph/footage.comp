// Gives a chunk's cells the colours of a shot of a video. The source's cells take it only if they
// haven't left by then, so shots must come in order.
#include "pair.glsl"

// One of enum retake, and the least turn of a cell that is still at home.
layout(location = UNIFORM_ROUND) uniform uvec2 retake;
layout(binding = TEXTURE_FOOTAGE) uniform highp usampler2D shot_texture;

// The pair's two colours as they were matched, and then those of its two cells now.
layout(std430, binding = STORAGE_QUEUE) buffer kept_storage
{
    uvec4 kept[];
};

const uint COLOR = 0xffffffu;

// By the rules of struct cell_pair. A video's cells were matched as if all were opaque.
uint end_color(uint matched, uint other_matched, uint now, uint other_now)
{
    bool shows = matched > COLOR;
    bool is_clear = now <= COLOR && (now != matched || matched == (other_matched & COLOR));
    return is_clear ? other_now & COLOR : shows ? now : now & COLOR;
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= chunk.y)
        return;
    uvec4 pair = cells[CELL_PAIR * chunk.y + index];
    uvec4 own = retake.x == uint(RETAKE_START) ? pair.zwzw : kept[index];
    uint cell = retake.x == uint(RETAKE_TARGET) ? pair.y : pair.x;
    if (retake.x == uint(RETAKE_TARGET))
        own.w = texelFetch(shot_texture, ivec2(cell & 0xffffu, cell >> 16), 0).x;
    else if (retake.x != uint(RETAKE_SOURCE))
        own.z = own.x;
    else if ((cells[CELL_STATE * chunk.y + index].w & 0xffffu) >= retake.y)
        own.z = texelFetch(shot_texture, ivec2(cell & 0xffffu, cell >> 16), 0).x;
    kept[index] = own;
    cells[CELL_PAIR * chunk.y + index].zw =
        uvec2(end_color(own.x, own.y, own.z, own.w), end_color(own.y, own.x, own.w, own.z));
}
