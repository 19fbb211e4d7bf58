// The footprint of an added or mixed particle: how much of it falls on each pixel, once the shutter
// has drawn it into a streak and the lens has spread it. Its total is always the particle's area.
//
//   box    anything a few pixels wide, and upright squares: exact overlap with each pixel
//   round  discs, and whatever the lens blurs to more than its size
//   flat   squares, sprites and cubes, as filtered taps along the streak
#include "canvas.glsl"
#include "disc.glsl"
#include "particle.glsl"
#include "walk.glsl"
#if SHAPE == SHAPE_SPRITE
#include "sprite.glsl"
#elif SHAPE == SHAPE_CUBE
#include "body.glsl"
#endif

#define STREAKS (SHUTTER != 0 || TRAIL != 0)
#define ROUNDS (SHAPE == SHAPE_DISC || LENS != 0)
#define FLATS (SHAPE != SHAPE_DISC)

// A particle on the frame, in pixels.
struct figure {
    vec2 center, streak;
    vec2 right, down; // half of its sides
    float blur;       // the radius of the lens's circle
    float area;
};

struct footprint {
    bool boxed, rounded;
    outline around;
    vec2 center;
    vec2 across, down; // take an offset in pixels to where the shape is -1 to 1
    vec2 streak;       // there
    vec2 heading;      // round: the streak's direction
    float span, inverse_span;
    disc profile;
    vec2 filtering; // flat: the filter's radius along each side
    float taps, tap_share;
    vec2 fading;
    vec4 paint; // premultiplied
    float weight, rounding;
    uint depth;
    vec4 veil;
    vec2 veil_position;
#if SHAPE == SHAPE_SPRITE
    ivec2 frame;
    float detail;
#elif SHAPE == SHAPE_CUBE
    body cube;
    vec2 cube_center, cube_reach;
#endif
};

#include "box.glsl"
#include "shape.glsl"

// Half of a side, in pixels. A billboard's doesn't point away, so it isn't foreshortened.
vec2 projected_side(vec3 side, vec3 seen, float nearness, float scale)
{
    precise vec2 projected = (side.xy - seen.xy * (side.z * nearness)) * scale;
    return projected;
}

bool footprint_of(particle p, uint id, out footprint result, out outline around)
{
    precise vec3 seen = particle_seen(layer.close, p.close, p.size);
    precise float nearness = reciprocal(clamp(seen.z, NEAREST, 1e30));
    precise float scale = layer.close.focal * nearness;
    precise axes a = particle_axes(p, 0.0);
    precise footprint f;
    precise figure g;
    g.center = layer.frame_center + seen.xy * scale;
    g.right = projected_side(a.right, seen, nearness, scale * p.size);
    g.down = -projected_side(a.up, seen, nearness, scale * p.size);
    bool visible = seen.z > NEAREST && p.size > 0.0;
    precise vec4 tint = vec4(1.0); // the mean of what the shape shows
#if SHAPE == SHAPE_CUBE
    visible = body_of(seen, a, p.size, layer.close.focal, f.cube) && visible;
    precise vec2 front = projected_side(a.front, seen, nearness, scale * p.size);
    precise vec3 faces = vec3(outer(front, g.down), outer(g.right, front), outer(g.down, g.right));
    g.area = 4.0 * (abs(faces.x) + abs(faces.y) + abs(faces.z));
    tint.rgb = lighting(-seen);
    f.cube_center = 0.5 * (f.cube.low + f.cube.high);
    f.cube_reach = 0.5 * (f.cube.high - f.cube.low);
    precise vec2 shift = f.cube_center - g.center;
    g.right = vec2(f.cube_reach.x, 0.0);
    g.down = vec2(0.0, f.cube_reach.y);
#else
    precise vec2 shift = vec2(0.0);
    g.area = abs(outer(g.right, g.down)) * (SHAPE == SHAPE_DISC ? 3.1415927 * layer.fill : 4.0);
    p.color.rgb *= lighting(a.front);
#endif
#if SHAPE == SHAPE_SPRITE
    f.frame = sprite_frame(p);
    f.detail = 0.0;
    tint = sprite_texel(f.frame, 0, ivec2(0));
#endif

    g.streak = vec2(0.0);
#if STREAKS
    precise vec3 earlier = particle_seen(layer.open, p.open, p.size);
    precise float earlier_focal = layer.open.focal;
    if (p.segment) {
        earlier = particle_seen(layer.close, p.open, p.size);
        earlier_focal = layer.close.focal;
    }
    precise vec2 start =
        layer.frame_center + earlier.xy * (earlier_focal * reciprocal(clamp(earlier.z, NEAREST, 1e30)));
    if (earlier.z > NEAREST && all(lessThan(abs(start), vec2(FARTHEST))))
        g.streak = g.center - start;
#endif
    g.center += shift - 0.5 * g.streak;
    g.blur = LENS != 0 ? layer.aperture * layer.close.focal * abs(nearness - layer.focus_nearness) : 0.0;
    precise vec2 extent = abs(g.right) + abs(g.down);
    visible = visible && all(lessThan(abs(g.center), vec2(FARTHEST))) && extent.x < FARTHEST &&
              extent.y < FARTHEST && g.blur < FARTHEST;

    precise float amount = p.color.a * layer.sample_share;
    f.fading = vec2(0.0);
#if TRAIL
    if (p.segment) {
        // A trail is as bright as its particle, however long it is.
        precise float length_squared = max(inner(g.streak, g.streak), 1e-12);
        amount *= root(length_squared * safe_reciprocal(g.area));
        f.fading = g.streak * (p.fading * reciprocal(length_squared));
    }
#endif
    bool tile = MORPH != 0 && SHAPE == SHAPE_SQUARE && layer.sized == 0u;
    // Only what is small and nearly opaque, since the veil can't show shapes or let anything through.
    precise float veiled = amount * p.color.a * p.color.a * min(6.0 * p.loose, 1.0) * saturate(2.0 - 0.25 * g.area) * g.area;
    veiled *= 1.0 - 0.4 * p.adrift;
    f.veil = vec4(p.color.rgb, 1.0) * veiled;
    f.veil_position = g.center + g.streak * (random(p.who.key, RANDOM_JITTER) - 0.5);
    // Scattered tiles spread, and cover a little more.
    if (tile && BLEND == BLEND_MIX) {
        precise float growth = 1.0 + 0.4 * p.loose + 0.5 * p.adrift;
        g.right *= growth;
        g.down *= growth;
        g.area *= growth * growth;
        amount *= (1.0 + 0.5 * p.loose) * reciprocal(growth * growth);
    }

    precise float radius_squared = max(inner(g.right, g.right), inner(g.down, g.down));
    precise float small = 1.75 + (SHAPE == SHAPE_DISC ? 0.6 * layer.softness : 0.0);
    precise float spare = small * small - radius_squared - g.blur * g.blur;
    precise float blur_squared = g.blur * g.blur;
    bool upright = SHAPE == SHAPE_SQUARE && SPIN == 0 && layer.aligned != 0u;
    f.boxed = (spare >= 0.0 && (upright || !tile || p.loose > 0.5)) ||
              (upright && g.streak == vec2(0.0) && g.blur < 0.01);
    f.rounded = ROUNDS && (!FLATS || blur_squared > radius_squared);
    f.center = g.center;
    f.across = f.down = f.streak = f.heading = f.filtering = vec2(0.0);
    f.span = f.inverse_span = f.taps = f.tap_share = 0.0;
    f.profile = disc(0.0, 0.0, 0.0, 0.0);
    if (f.boxed)
        amount *= box_fit(f, g, upright, tile ? p.loose : 1.0);
    else
        amount *= shape_fit(f, g);

    f.paint = vec4(p.color.rgb, 1.0) * amount * (f.boxed || f.rounded ? tint : vec4(1.0));
    // Nearer particles count for more, so that a cloud has a front.
    precise float favour = clamp(layer.reference_depth * nearness, 0.87, 1.15);
    for (int i = 0; i < 5; i++)
        favour *= favour;
    f.weight = favour;
    f.rounding = random(p.who.key + id, RANDOM_ROUNDING);
    f.depth = depth_key(seen.z);
    around = f.around;
    result = f;
    return visible && amount > 0.0;
}

void footprint_draw(footprint f, vec2 position, uint pixel, uint channel)
{
    precise vec2 offset = position - f.center;
    precise vec4 paint = f.paint * (f.boxed ? vec4(box_cover(f.around, position)) : shape_cover(f, offset));
    if (TRAIL != 0)
        paint *= clamp(1.0 + inner(offset, f.fading), 0.0, 2.0);
    paint *= canvas_opening(pixel, f.depth);
    canvas_add(pixel, channel, paint, f.weight, f.rounding);
}
