// Copies planes of a chunk of a morph to or from a buffer that the host uses.
layout(local_size_x = GROUP_SIZE) in;
// The first uvec4 in the source, the first in the target, and how many.
layout(location = UNIFORM_CHUNK) uniform uvec3 span;

layout(std430, binding = STORAGE_CELLS) readonly buffer source_storage
{
    uvec4 source[];
};

layout(std430, binding = STORAGE_RECORDS) writeonly buffer target_storage
{
    uvec4 target[];
};

void main()
{
    uint index = (gl_WorkGroupID.y * QUEUE_ROW + gl_WorkGroupID.x) * uint(GROUP_SIZE) +
                 gl_LocalInvocationIndex;
    if (index < span.z)
        target[span.y + index] = source[span.x + index];
}
