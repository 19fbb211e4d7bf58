// The textbook path: a quad or a cube for each instance, placed by the same particle code.
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // the first id, and how many

#include "particle.glsl"

out vec2 point;
flat out vec4 color;

void main()
{
    particle p = particle_at(chunk.x + uint(gl_InstanceID));
    axes a = particle_axes(p, 0.0);
    vec3 seen = particle_seen(layer.close, p.close, p.size);
    vec3 corner = vec3(ivec3(gl_VertexID) >> ivec3(0, 1, 2) & 1) * 2.0 - 1.0;
    float size = p.size;
    color = p.color;
    point = corner.xy;

#if SHAPE == SHAPE_CUBE
    // Four vertices for each face: the third bit is its side, and those above are its axis.
    int axis = gl_VertexID >> 3;
    corner.x *= corner.z;
    vec3 normal = axis == 0 ? a.front : axis == 1 ? a.right : a.up;
    color.rgb *= lighting(normal * corner.z);
    corner = axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx;
#else
    corner.z = 0.0;
    color.rgb *= lighting(a.front);
#if BLEND == BLEND_ADD
    // Smaller than a pixel, it gets fainter instead.
    float pixels = size * layer.size_scale * layer.close.focal / seen.z;
    if (pixels < 1.0) {
        size /= pixels;
        color.a *= pixels * pixels * (SHAPE == SHAPE_DISC ? 0.7853982 : 1.0);
        point = vec2(0.0);
    }
#endif
#endif
    seen += (a.right * corner.x + a.up * corner.y + a.front * corner.z) * size;
    bool shown = p.alive && (BLEND == BLEND_ADD || p.color.a > particle_threshold(p));
    // Depth is 1 - 2 * near / z; a near plane further out than NEAREST keeps 24 bits enough.
    gl_Position = shown
                      ? vec4(seen.xy * layer.close.focal / layer.frame_center, seen.z - 0.1, seen.z)
                      : vec4(2.0, 2.0, 2.0, 1.0);
}
