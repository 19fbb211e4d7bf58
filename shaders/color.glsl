// The sRGB curve, for values from 0 to 1. Each direction finds a root by Newton's method, from a
// guess made by scaling the float's bits.
#include "exact.glsl"

vec3 decoded(vec3 encoded)
{
    precise vec3 x = (encoded + 0.055) * 0.94786730;
    precise vec3 y = intBitsToFloat(ivec3(1277930000.0 - vec3(floatBitsToInt(x)) * 0.2));
    for (int i = 0; i < 3; i++) { // toward x to the power -1/5
        precise vec3 y2 = y * y;
        y = y + y * (0.2 - 0.2 * x * (y2 * y2 * y));
    }
    precise vec3 z = x * y;
    precise vec3 curved = min(z * z * z, 1.0);
    precise vec3 straight = encoded * 0.077399381;
    return choose(lessThanEqual(encoded, vec3(0.04045)), straight, curved);
}

vec3 encoded(vec3 linear)
{
    precise vec3 x = max(linear, 0.003);
    precise vec3 y = intBitsToFloat(ivec3(1153630000.0 - vec3(floatBitsToInt(x)) * 0.083333333));
    for (int i = 0; i < 4; i++) { // toward x to the power -1/12
        precise vec3 y2 = y * y;
        precise vec3 y4 = y2 * y2;
        y = y + y * (0.083333333 - 0.083333333 * x * (y4 * y4 * y4));
    }
    precise vec3 y3 = y * y * y;
    precise vec3 curved = 1.055 * (x * (y3 * y3 * y)) - 0.055;
    precise vec3 straight = linear * 12.92;
    return choose(lessThanEqual(linear, vec3(0.0031308)), straight, curved);
}

vec4 decoded(vec4 color)
{
    return vec4(decoded(color.rgb), color.a);
}

// Red is the low byte.
vec4 from_bytes(uint word)
{
    precise vec4 color = vec4((uvec4(word) >> uvec4(0u, 8u, 16u, 24u)) & 255u) * 0.0039215686;
    return color;
}
