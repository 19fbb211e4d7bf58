// The pixels of a band that a footprint may touch: a rectangle, sheared along a streak.
#include "exact.glsl"

// Holds the pixels whose centres are within `reach` of a sloping line. Its vectors are along the
// line's major axis, then the minor one.
struct outline {
    vec2 center, reach;
    float slope;
    bool steep; // the major axis is y
};

struct walk {
    ivec2 first, count;
    float shear, shear_origin; // each line along the minor axis starts at its own place
    bool steep;
};

// Anything further out than this, in pixels, has no precision left, and is not drawn.
const float FARTHEST = 4194304.0;

walk walk_of(outline o)
{
    precise vec2 low = vec2(0.0, float(band.y)), high = vec2(band.x, band.y + band.z);
    low = o.steep ? low.yx : low;
    high = o.steep ? high.yx : high;

    // A level outline is exact. A sloping one has room for rounding, so that the walk never cuts
    // it and bands can't show.
    precise float room =
        o.slope == 0.0 ? 0.0 : 0.01 + 1e-6 * (abs(o.center.x) + abs(o.center.y) + o.reach.y);
    precise float thickness = o.reach.y + room;
    precise vec2 reach = vec2(o.reach.x, thickness + abs(o.slope) * o.reach.x);
    precise vec2 first = clamp(floor(o.center - reach + 0.5), low, high);
    precise vec2 count = clamp(-floor(0.5 - o.center - reach), first, high) - first;

    precise float across = floor(2.0 * thickness) + 1.0;
    bool sheared = across < count.y;
    precise walk w;
    w.steep = o.steep;
    w.shear = sheared ? o.slope : 0.0;
    w.shear_origin =
        sheared ? o.center.y - thickness + 0.5 + o.slope * (first.x + 0.5 - o.center.x) : first.y;
    w.first = ivec2(first.x, 0);
    w.count = ivec2(count.x, sheared ? across : count.y);
    w.first = o.steep ? w.first.yx : w.first;
    w.count = o.steep ? w.count.yx : w.count;
    return w;
}

ivec2 walk_pixel(walk w, ivec2 place)
{
    precise float shift = floor(w.shear_origin + w.shear * float(w.steep ? place.y : place.x));
    return w.first + place + (w.steep ? ivec2(shift, 0) : ivec2(0, shift));
}
