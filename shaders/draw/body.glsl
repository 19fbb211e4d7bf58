// A particle as a thing in space that rays can hit: a box, or a flat shape through its middle.
#include "particle.glsl"
#include "walk.glsl"

struct body {
    vec2 center; // in pixels
    float depth;
    float pixel; // a pixel's width at that depth
    float inverse_focal;
    vec3 right, up, front; // take an offset from the centre to where the body is -1 to 1
    vec2 low, high;        // bounds in pixels
};

// False where nothing of it is in front of the camera.
bool body_of(vec3 seen, axes given, float size, float focal, out body result)
{
    precise body b;
    b.inverse_focal = reciprocal(focal);
    b.depth = abs(seen.z) < NEAREST ? NEAREST : seen.z;
    b.pixel = b.depth * b.inverse_focal;
    b.center = layer.frame_center + seen.xy * reciprocal(b.pixel);

    // A sliver more, so that rounding opens no crack between neighbours.
    precise float grown = size + (CELLS != 0 ? abs(b.pixel) * 0.002 : 0.0);
    precise float scale =
        safe_reciprocal(inner(given.right, outer(given.up, given.front))) * safe_reciprocal(grown);
    b.right = outer(given.up, given.front) * scale;
    b.up = outer(given.front, given.right) * scale;
    b.front = outer(given.right, given.up) * scale;

    precise vec3 reach = abs(given.right) + abs(given.up);
    reach = (SHAPE == SHAPE_CUBE ? reach + abs(given.front) : reach) * grown;
    precise float nearest = seen.z - reach.z, farthest = seen.z + reach.z;
    precise vec2 scales =
        focal * vec2(reciprocal(max(nearest, NEAREST)), reciprocal(max(farthest, NEAREST)));
    precise vec2 low = seen.xy - reach.xy, high = seen.xy + reach.xy;
    b.low = max(layer.frame_center + min(low * scales.x, low * scales.y), -32768.0);
    b.high = min(layer.frame_center + max(high * scales.x, high * scales.y), 32768.0);
    result = b;
    return farthest > NEAREST && size > 1e-9 && all(lessThan(abs(seen), vec3(1e9))) && size < 1e9 &&
           all(lessThan(b.low, b.high));
}

struct hit {
    bool found;
    float depth;
    vec2 point;  // on a flat shape, -1 to 1 with y downward
    vec3 normal; // of any length
};

hit body_hit(body b, vec2 position)
{
    // The ray starts level with the body's centre, where the numbers are small.
    precise vec2 offset = (position - b.center) * b.pixel;
    precise vec3 ray = vec3((position - layer.frame_center) * b.inverse_focal, 1.0);
    precise vec3 origin =
        vec3(inner(b.right.xy, offset), inner(b.up.xy, offset), inner(b.front.xy, offset));
    precise vec3 direction = vec3(inner(b.right, ray), inner(b.up, ray), inner(b.front, ray));
    precise hit h;
#if SHAPE == SHAPE_CUBE
    precise vec3 pace = vec3(safe_reciprocal(direction.x), safe_reciprocal(direction.y),
                             safe_reciprocal(direction.z));
    precise vec3 enters = -origin * pace - abs(pace), leaves = -origin * pace + abs(pace);
    precise float enter = largest(enters), leave = min(leaves.x, min(leaves.y, leaves.z));
    h.depth = b.depth + enter;
    h.depth = h.depth < NEAREST ? b.depth + leave : h.depth;
    h.found = enter <= leave && h.depth >= NEAREST;
    h.point = vec2(0.0);
    h.normal = enter == enters.z   ? b.front * (direction.z < 0.0 ? 1.0 : -1.0)
               : enter == enters.y ? b.up * (direction.y < 0.0 ? 1.0 : -1.0)
                                   : b.right * (direction.x < 0.0 ? 1.0 : -1.0);
#else
    precise float along = clamp(-origin.z * safe_reciprocal(direction.z), -1e9, 1e9);
    h.depth = b.depth + along;
    h.point = clamp((origin.xy + direction.xy * along) * vec2(1.0, -1.0), -2.0, 2.0);
    precise float extent =
        SHAPE == SHAPE_DISC ? inner(h.point, h.point) : max(abs(h.point.x), abs(h.point.y));
    h.found = extent <= 1.0 && h.depth >= NEAREST;
    h.normal = b.front;
#endif
    return h;
}
