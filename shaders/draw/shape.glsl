// A footprint that shows its shape, round or flat. Part of splat.glsl.

vec2 to_shape(footprint f, vec2 offset)
{
    return vec2(inner(f.across, offset), inner(f.down, offset));
}

// Returns a quarter of the area that the sides span.
float set_sides(inout footprint f, vec2 right, vec2 down)
{
    precise float spanned = outer(right, down), inverse = safe_reciprocal(spanned);
    precise vec2 across = vec2(down.y, -down.x) * inverse,
                 along = vec2(-right.y, right.x) * inverse;
    f.across = across;
    f.down = along;
    return abs(spanned);
}

// Each fit returns the level inside the footprint, and says how far the still shape reaches.
float round_fit(inout footprint f, figure g, precise out vec2 reach)
{
    // The ellipse's covariance, widened by the lens, and so that pixels can't slip through it.
    precise vec3 spread =
        vec3(g.right * g.right + g.down * g.down, g.right.x * g.right.y + g.down.x * g.down.y);
    precise float sharp = 0.5 * (spread.x + spread.y), blurred = g.blur * g.blur;
    precise float skew = 0.5 * (spread.x - spread.y);
    precise float narrow = max(sharp - root(skew * skew + spread.z * spread.z), 0.0);
    precise float added = max(blurred, 3.06 - narrow);
    spread.xy += added;
    precise float scale = inverse_root(spread.x), lean = spread.z * scale;
    precise vec2 right = vec2(spread.x * scale, lean);
    precise float spanned = set_sides(f, right, vec2(0.0, root(max(spread.y - lean * lean, 2.0))));

    precise float ramp = root(0.72 + 0.6 * min(sharp, blurred));
    precise float softness =
        SHAPE == SHAPE_DISC ? layer.softness * sharp * reciprocal(sharp + blurred) : 0.0;
    precise float edge = min(2.0 * ramp * inverse_root(narrow + added), 1.0);
    f.profile = disc_of(edge, softness);
    precise vec2 extent =
        vec2(root(spread.x * f.profile.outside), root(spread.y * f.profile.outside));
    reach = extent * 1.001;

    precise vec2 streak = to_shape(f, g.streak);
    precise float squared = inner(streak, streak);
    precise float inverse = inverse_root(max(squared, 1e-12));
    precise vec2 heading = squared > 1e-12 ? streak * inverse : vec2(1.0, 0.0);
    f.heading = heading;
    f.inverse_span = inverse;
    precise float span = max(squared, 1e-12) * inverse;
    f.span = span;
    precise float level = g.area * reciprocal(spanned * disc_area(f.profile));
    return level;
}

float flat_fit(inout footprint f, figure g, precise out vec2 reach)
{
    // Seen nearly edge on, the shorter side is widened to a fraction of a pixel.
    bool wide = inner(g.right, g.right) >= inner(g.down, g.down);
    precise vec2 longer = wide ? g.right : g.down, shorter = wide ? g.down : g.right;
    precise float inverse = inverse_root(max(inner(longer, longer), TINY));
    precise float height = outer(longer, shorter) * inverse;
    precise float least = min(0.5 + g.blur, 0.5 * reciprocal(inverse));
    precise float lack = max(least - abs(height), 0.0) * (height < 0.0 ? -inverse : inverse);
    precise float before = abs(outer(g.right, g.down));
    shorter += vec2(-longer.y, longer.x) * lack;
    precise vec2 right = wide ? longer : shorter, down = wide ? shorter : longer;
    precise float spanned = set_sides(f, right, down);

    // Each tap is filtered over its own part of the streak, so the taps join up.
    precise vec2 streak = to_shape(f, g.streak);
    precise float taps = max(4.0 * max(abs(streak.x), abs(streak.y)),
                             min(0.67 * root(inner(g.streak, g.streak)), 8.0));
    taps = floor(min(taps, 1e6)) + 1.0;
    precise float share = reciprocal(taps), radius_squared = 0.25 + 0.75 * g.blur * g.blur;
    precise vec2 squares = vec2(inner(f.across, f.across), inner(f.down, f.down)) * radius_squared +
                           streak * streak * (0.25 * share * share);
    precise vec2 filtering = max(vec2(root(squares.x), root(squares.y)), 1e-6);
    f.streak = streak;
    f.taps = taps;
    f.tap_share = share;
    f.filtering = filtering;
#if SHAPE == SHAPE_SPRITE
    f.detail = sprite_detail(max(filtering.x, filtering.y));
#endif
    precise vec2 extent =
        (abs(right) * (1.0 + filtering.x) + abs(down) * (1.0 + filtering.y)) * 1.001;
    reach = extent;
    precise float level = lack == 0.0 ? 1.0 : before * safe_reciprocal(spanned);
    return level;
}

float shape_fit(inout footprint f, figure g)
{
    precise vec2 reach = vec2(0.0);
    precise float level = 0.0;
    if (ROUNDS && f.rounded)
        level = round_fit(f, g, reach);
    else if (FLATS)
        level = flat_fit(f, g, reach);

    precise outline o = outline(g.center, reach, 0.0, abs(g.streak.y) > abs(g.streak.x));
    precise vec2 streak = o.steep ? g.streak.yx : g.streak;
    o.center = o.steep ? o.center.yx : o.center;
    reach = o.steep ? reach.yx : reach;
    // A short streak's upright bounds are tighter than sheared ones.
    bool far = abs(streak.x) > reach.x;
    o.slope = far ? streak.y * safe_reciprocal(streak.x) : 0.0;
    o.reach = reach + vec2(0.5 * abs(streak.x), far ? abs(o.slope) * reach.x : 0.5 * abs(streak.y));
    f.around = o;
    return level;
}

// What one tap sees at a point of the shape, premultiplied.
vec4 flat_tap(footprint f, vec2 point, vec2 inverse_width)
{
#if SHAPE == SHAPE_CUBE
    precise vec4 sum = vec4(0.0);
    precise vec2 offset = vec2(0.75, 0.25);
    for (int i = 0; i < 4; i++) {
        precise vec2 tapped = f.cube_center + (point + offset * f.filtering) * f.cube_reach;
        precise hit h = body_hit(f.cube, tapped);
        sum += h.found ? vec4(lighting(h.normal), 1.0) * 0.25 : vec4(0.0);
        offset = vec2(-offset.y, offset.x);
    }
    precise vec2 reach = 1.0 + f.filtering;
    return any(greaterThan(abs(point), reach)) ? vec4(0.0) : sum;
#else
    precise vec2 overlap =
        clamp(1.0 + f.filtering - abs(point), vec2(0.0), 2.0 * min(f.filtering, 1.0)) *
        inverse_width;
    precise vec4 cover = vec4(overlap.x * overlap.y);
#if SHAPE == SHAPE_SPRITE
    cover *= sprite_color(f.frame, f.detail, point);
#endif
    return cover;
#endif
}

vec4 flat_cover(footprint f, vec2 point)
{
    precise vec2 inverse_width = 0.5 * vec2(reciprocal(f.filtering.x), reciprocal(f.filtering.y));
#if STREAKS
    // Only the taps whose shape reaches this pixel.
    precise vec2 pace = vec2(safe_reciprocal(f.streak.x), safe_reciprocal(f.streak.y));
    precise vec2 reach = abs(pace) * (1.0 + f.filtering);
    precise vec2 enters = point * pace - reach, leaves = point * pace + reach;
    precise float first = floor((clamp(max(enters.x, enters.y), -0.5, 0.5) + 0.5) * f.taps + 0.5);
    precise float end = floor((clamp(min(leaves.x, leaves.y), -0.5, 0.5) + 0.5) * f.taps + 0.5);
    precise vec4 sum = vec4(0.0);
    for (int i = int(first); i < min(int(end), int(first) + 24); i++) {
        precise vec2 tapped = point - f.streak * ((float(i) + 0.5) * f.tap_share - 0.5);
        sum += flat_tap(f, tapped, inverse_width);
    }
    sum *= f.tap_share;
    return sum;
#else
    return flat_tap(f, point, inverse_width);
#endif
}

vec4 shape_cover(footprint f, vec2 offset)
{
    precise vec2 point = to_shape(f, offset);
#if FLATS
    if (!(ROUNDS && f.rounded))
        return flat_cover(f, point);
#endif
#if STREAKS
    return vec4(disc_streak(f.profile, outer(point, f.heading), inner(point, f.heading), f.span,
                            f.inverse_span));
#else
    return vec4(disc_level(f.profile, inner(point, point)));
#endif
}
