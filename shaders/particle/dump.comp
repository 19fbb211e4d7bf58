// Writes a run of particles as they are, for `motes dump`. A dead one has a negative size.
layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // the first id, and how many

#include "particle.glsl"

layout(std430, binding = STORAGE_RECORDS) writeonly buffer record_storage
{
    vec4 records[];
};

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= chunk.y)
        return;
    precise particle p = particle_at(chunk.x + index);
    precise float size = p.alive ? abs(p.size) * layer.size_scale : -1.0;
    records[2u * index] = vec4(seen_from(layer.close, p.close), size);
    records[2u * index + 1u] = p.color;
}
