// A model's normals.
#include "exact.glsl"

// Of normal_pack in gles/scene/model_points.h.
vec3 normal_unpacked(uint word)
{
    precise vec3 normal =
        (vec3(ivec3(uvec3(word, word >> 10, word >> 20) & 1023u)) - 511.0) * 0.0019569472;
    return normal;
}

// A point of the square of side 1 that lies across a normal, or across z where there is none.
vec3 normal_across(vec3 normal, vec2 offset)
{
    precise vec3 front = normal == vec3(0.0) ? vec3(0.0, 0.0, 1.0) : normal;
    precise vec3 side =
        unit(outer(abs(front.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), front));
    precise vec3 point = side * offset.x + outer(side, front) * offset.y;
    return point;
}
