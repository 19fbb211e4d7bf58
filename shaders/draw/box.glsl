// A footprint that is a box, sheared along its streak. Part of splat.glsl. gles/draw/brush.c must
// agree.

// Edges on a grid of exact numbers let tiles meet with no seam. The odd offset keeps ties away.
vec2 snapped(vec2 position)
{
    precise vec2 y = floor(position * layer.snap + 0.487) * layer.snap_step;
    return y;
}

// Sets the outline, and returns the level inside it. A side is never less than `least` pixels: a
// smaller particle gets fainter instead, and so moves smoothly.
float box_fit(inout footprint f, figure g, bool upright, float least)
{
    precise vec2 sides = upright ? 2.0 * abs(vec2(g.right.x, g.down.y)) : vec2(root(g.area));
    if (LENS != 0 && g.blur >= 0.01) {
        precise vec2 squares = sides * sides + 3.0 * g.blur * g.blur;
        sides = vec2(root(squares.x), root(squares.y));
    }
    sides = max(sides, max(least, 1e-6));

    precise outline o = outline(g.center, sides, 0.0, abs(g.streak.y) > abs(g.streak.x));
#if STREAKS
    if (g.streak != vec2(0.0)) {
        // The sheared box with the same spread as the moving one, in every direction.
        precise vec2 streak = o.steep ? g.streak.yx : g.streak;
        sides = o.steep ? sides.yx : sides;
        o.center = o.steep ? o.center.yx : o.center;
        precise float major = sides.x * sides.x + streak.x * streak.x;
        precise float inverse = reciprocal(major);
        o.slope = streak.x * streak.y * inverse;
        sides = vec2(root(major),
                     root(sides.y * sides.y + streak.y * streak.y * (sides.x * sides.x * inverse)));
    }
#endif
    precise vec2 low = o.center - 0.5 * sides, high = o.center + 0.5 * sides;
    low = snapped(low);
    high = snapped(high);
    o.center = 0.5 * (low + high);
    o.reach = 0.5 * (high - low) + 0.5;
    f.around = o;
    precise float level = g.area * reciprocal(sides.x * sides.y);
    return level;
}

float box_cover(outline o, vec2 position)
{
    precise vec2 offset = (o.steep ? position.yx : position) - o.center;
    offset.y -= o.slope * offset.x;
    precise vec2 overlap = clamp(o.reach - abs(offset), vec2(0.0), min(2.0 * o.reach - 1.0, 1.0));
    precise float cover = overlap.x * overlap.y;
    return cover;
}
