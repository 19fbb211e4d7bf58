// Zeroes part of a buffer, which OpenGL ES has no call for.
layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // the first uvec4, and how many

layout(std430, binding = STORAGE_RECORDS) writeonly buffer record_storage
{
    uvec4 records[];
};

void main()
{
    uint index = (gl_WorkGroupID.y * QUEUE_ROW + gl_WorkGroupID.x) * uint(GROUP_SIZE) +
                 gl_LocalInvocationIndex;
    if (index < chunk.y)
        records[chunk.x + index] = uvec4(0u);
}
