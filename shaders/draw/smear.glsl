// Hides the separate copies in a blurred solid. A sample stands for a stretch of the shutter and a
// patch of the lens, and each pixel sees the particle from a place of its own within both.
#include "body.glsl"

struct smear {
    body open;       // as the stretch begins
    float blur;      // pixels that the body moves for each radius of the lens
    bool whole_lens; // the patch is all of it
    bool blurred;
};

// Four shares for a pixel, each of which any few neighbours cover evenly.
vec4 smear_shares(vec2 position)
{
    uvec2 pixel = uvec2(ivec2(position));
    uvec4 bits = pixel.x * uvec4(0xc13fa9a9u, 0xd1b54a32u, 0x6a09e667u, 0x9e3779b9u) +
                 pixel.y * uvec4(0x91e10da6u, 0x8cb92ba7u, 0xbb67ae85u, 0x510e527fu);
    precise vec4 shares = vec4(bits >> 8) * 5.9604645e-8;
    return shares;
}

// Takes the body as the stretch ends, and widens its bounds to all that any pixel may see.
smear smear_of(particle p, vec3 seen, axes a, precise inout body close)
{
    precise smear s = smear(close, 0.0, false, false);
    precise float streak = 0.0;
#if SHUTTER
    precise body open;
    precise vec3 earlier = particle_seen(layer.open, p.open, p.size);
    if (body_of(earlier, particle_axes(p, layer.interval), p.size, layer.open.focal, open) &&
        min(earlier.z, seen.z) > NEAREST)
        s.open = open;
    precise vec2 moved = abs(s.open.center - close.center);
    streak = max(moved.x, moved.y);
    close.low = min(close.low, s.open.low);
    close.high = max(close.high, s.open.high);
#endif
#if LENS
    s.blur = layer.aperture * (1.0 - seen.z * layer.focus_nearness) * reciprocal(close.pixel);

    // A patch for each stretch would string a fast particle out as beads.
    precise float patch_width = 2.0 * abs(s.blur) * root(layer.sample_share);
    s.whole_lens = streak > 2.0 * patch_width * layer.sample_share;
    precise vec4 shifts = (s.whole_lens ? vec4(-1.0, -1.0, 1.0, 1.0) : layer.lens_bounds) * s.blur;

    // Its near side moves further than its centre.
    precise float reach = (abs(a.right.z) + abs(a.up.z) + abs(a.front.z)) * p.size;
    precise float nearest = max(seen.z - reach, NEAREST);
    precise float spare = abs(s.blur) * min(reach * reciprocal(nearest), 4.0);
    close.low = max(close.low + min(shifts.xy, shifts.zw) - spare, -32768.0);
    close.high = min(close.high + max(shifts.xy, shifts.zw) + spare, 32768.0);
#endif
    s.blurred = max(streak, abs(s.blur)) > 0.05;
    return s;
}

// The body as one pixel sees it.
body smeared(smear s, body close, vec4 shares)
{
    precise body b = close;
#if SHUTTER
    b.center = lerp(vec3(b.center, 0.0), vec3(s.open.center, 0.0), shares.x).xy;
    b.depth = lerp(b.depth, s.open.depth, shares.x);
    b.pixel = lerp(b.pixel, s.open.pixel, shares.x);
    b.right = lerp(b.right, s.open.right, shares.x);
    b.up = lerp(b.up, s.open.up, shares.x);
    b.front = lerp(b.front, s.open.front, shares.x);
#endif
#if LENS
    precise vec2 anywhere = shares.yz + layer.sample_offset;
    precise vec2 polar = s.whole_lens ? anywhere - floor(anywhere)
                                      : layer.lens_patch.xy + layer.lens_patch.zw * shares.yz;
    precise float radius = root(polar.x) * s.blur;
    b.center += circle(polar.y) * radius;
#endif
    return b;
}
