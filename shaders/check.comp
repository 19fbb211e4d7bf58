// The arithmetic self-check. gles/device/self_check.c works out the same bits on the CPU.
#include "random.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(std430, binding = STORAGE_RECORDS) writeonly buffer record_storage
{
    uvec4 records[];
};

void main()
{
    uint key = gl_GlobalInvocationID.x;
    precise float a = random(key, 0) + 0.5, b = random(key, 1) + 0.5;
    precise float unfused = a * b - 1.0;
    precise float in_order = ((a + 4096.0) - 4096.0) * 3.0 * 0.1 + b * a + b * b;
    precise float converted = floor(float(hash(key)) * 0.001 * a) + float(int(b * -1e6));
    // A driver that loses the mark on its way into a function fuses these.
    precise float refined = reciprocal(a + b) + reciprocal(2.5 - a * b) + fraction(a * 1000.0 - b);
    records[key] = floatBitsToUint(vec4(unfused, in_order, converted, refined));
}
