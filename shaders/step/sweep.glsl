// Where a straight way first meets a collider, in the collider's own space.
#include "contact_layout.h"
#include "props.glsl"

#define COLLIDER PROPS.colliders[collider]
#define MAY_BE(kind) HAS(COLLIDERS, level, kind)

// A probe gives the outward normal, and a distance that is negative inside and is never too long
// outside. For the convex shapes it is to a plane that touches them.

vec4 probe_sphere(vec3 at, vec3 reach)
{
    precise vec3 scale = reciprocals(reach), scaled = at * scale;
    scaled.y = inner(scaled, scaled) < 1e-12 ? 1e-6 : scaled.y;
    precise float radius = root(inner(scaled, scaled));
    precise vec3 slope = scaled * reciprocal(radius) * scale;
    precise float run = inverse_root(max(inner(slope, slope), TINY));
    precise vec4 found = vec4(slope * run, (radius - 1.0) * run);
    return found;
}

vec4 probe_box(vec3 at, vec3 reach)
{
    precise vec3 beyond = abs(at) - reach;
    precise float gap = largest(beyond);
    return beyond.y == gap   ? vec4(0.0, at.y < 0.0 ? -1.0 : 1.0, 0.0, gap)
           : beyond.x == gap ? vec4(at.x < 0.0 ? -1.0 : 1.0, 0.0, 0.0, gap)
                             : vec4(0.0, 0.0, at.z < 0.0 ? -1.0 : 1.0, gap);
}

vec4 probe_picture(int level, uint collider, vec3 at, vec3 reach)
{
    precise float pixel = reach.x * COLLIDER.pixel_share;
    precise vec2 place = vec2(at.x, -at.y) * reciprocal(pixel) + COLLIDER.middle;
    precise vec2 edge = 2.0 * COLLIDER.middle - 0.001, held = clamp(place, vec2(0.0), edge);
    precise vec2 cell = floor(held), share = held - cell, outside = (place - held) * pixel;
    precise vec4 corners =
        table_floats(COLLIDER.first + uint(cell.y) * COLLIDER.columns + uint(cell.x));
    precise vec2 sides = corners.xz + (corners.yw - corners.xz) * share.x;
    precise vec2 runs = corners.yw - corners.xz;
    precise vec2 slope = vec2(lerp(runs.x, runs.y, share.y), sides.x - sides.y);
    slope = inner(slope, slope) < 1e-6 ? vec2(0.0, 1.0) : slope;
    precise float run = inverse_root(inner(slope, slope)), gap = lerp(sides.x, sides.y, share.y);
    // Close to the edge, the field's own slope says best how far that is.
    gap *= pixel * (abs(gap) < 0.5 ? min(run, 2.0) : 1.0);
    if (outside != vec2(0.0))
        gap = root(gap * gap + inner(outside, outside));
    precise float beyond = abs(at.z) - reach.z;
    precise vec4 found = vec4(slope * run, 0.0, gap);
    return beyond > gap ? vec4(0.0, 0.0, at.z < 0.0 ? -1.0 : 1.0, beyond) : found;
}

vec4 probe(int level, uint collider, int shape, vec3 at, vec3 reach)
{
    precise vec4 found = vec4(0.0, 1.0, 0.0, at.y);
    if (MAY_BE(COLLIDER_SPHERE) && shape == COLLIDER_SPHERE)
        found = probe_sphere(at, reach);
    if (MAY_BE(COLLIDER_BOX) && shape == COLLIDER_BOX)
        found = probe_box(at, reach);
    if (MAY_BE(COLLIDER_PICTURE) && shape == COLLIDER_PICTURE)
        found = probe_picture(level, collider, at, reach);
    return found;
}

struct touch {
    float share; // of the way; above 1 if there is none
    uint collider;
    vec3 start, at; // the latter is lifted to the skin
    vec3 normal;
    float gap;
};

// Particles are kept a skin's width off every surface, which rounding can't bridge. One that
// `slides` on a picture skims the facets of its edge, and is lifted out only where it ends.
touch swept(int level, uint collider, pose before, pose after, vec3 from, vec3 to, bool slides)
{
    int shape = COLLIDER.shape;
    bool rough = MAY_BE(COLLIDER_PICTURE) && shape == COLLIDER_PICTURE;
    precise vec3 start = to_local(before, from), way = to_local(after, to) - start;
    precise vec3 growth = after.reach - before.reach;
    precise float extent = root(inner(way, way)) + largest(abs(growth));
    precise float skin = 1e-5 + 4e-6 * max(largest(abs(from)), largest(abs(before.center)));
    precise float pixel = rough ? before.reach.x * COLLIDER.pixel_share : 0.0;
    precise float share = 0.0;
    precise touch found = touch(2.0, collider, start, start, vec3(0.0, 1.0, 0.0), 0.0);
    for (int left = rough ? PICTURE_PROBES : SMOOTH_PROBES; left > 0; left--) {
        precise vec3 at = start + way * share, reach = lerp(before.reach, after.reach, share);
        precise vec4 near = probe(level, collider, shape, at, reach);
        precise vec3 against = swelling(at, reach, after.reach) - way * (1.0 - share);
        precise float closing = inner(against, near.xyz), rest = 1.0 - share;
        precise float clearance = near.w * reciprocal(skin); // in skins
        precise float ending = near.w - closing + 0.1 * skin, skimmed = near.w + 0.4 * pixel;
        bool touching = clearance < 1.5, skims = rough && slides && share < 1.0;
        if (skims ? skimmed < 0.0 : clearance < 0.5 || (touching && ending < skin)) {
            precise float lift = clearance < 0.9 ? skin - near.w : 0.0;
            found = touch(share, collider, start, at + near.xyz * lift, near.xyz, near.w);
            break;
        }
        precise float within_reach = 1.5 * extent * rest + 2.0 * skin;
        if (share >= 1.0 || near.w > within_reach)
            break;
        // Newton's step can't pass a convex shape. A picture may have other parts in the way.
        precise float onward = closing > 0.0 && !touching && !skims
                                   ? (near.w - skin) * rest * safe_reciprocal(closing)
                                   : 1.0;
        if (rough) {
            precise float least = 0.5 * pixel;
            precise float clear = max(near.w, least) * safe_reciprocal(extent);
            precise float hurried =
                2 * left < PICTURE_PROBES ? rest * reciprocal(float(left)) : 0.0;
            onward = min(onward, max(clear, hurried));
        }
        share = left > 2 && share + onward < 1.0 ? share + onward : 1.0;
    }
    return found;
}
