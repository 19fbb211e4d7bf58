// The sums of some of a grid's columns; see light_layout.h.
#include "grid.glsl"

layout(location = UNIFORM_PIECE) uniform uvec2 piece; // the first column, and how many

layout(std430, binding = STORAGE_SUMS) buffer piece_storage
{
    uint sums[];
};

uint piece_word(uint column, uint slice)
{
    return slice * piece.y + column;
}
