// Writes a run of particles for the search for links.
layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // the first id, and how many

#include "link_layout.h"
#include "particle.glsl"

layout(std430, binding = STORAGE_RECORDS) writeonly buffer end_storage
{
    link_end_block link_ends[];
};

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= chunk.y)
        return;
    precise particle p = particle_at(chunk.x + index);
    precise float left = known[LAST].life - p.age;
    link_ends[index] = link_end_block(vec4(p.close, min(p.age, left)), vec4(p.open, 0.0),
                                      p.alive && !p.segment ? p.color : vec4(0.0));
}
