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
    vec4 paint;   // premultiplied
    float weight; // in a volume, the slice that gives it
    float rounding;
    uint depth;
    vec4 veil; // or haze
    vec2 veil_position;
    float haze_weight;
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
#if BLEND == BLEND_VOLUME
#include "volume.glsl"
#endif

// Half of a side in pixels, foreshortened if it points away.
vec2 projected_side(vec3 side, vec3 seen, float nearness, float scale)
{
    precise vec2 projected = (side.xy - seen.xy * (side.z * nearness)) * scale;
    return projected;
}

// From where the shutter opened, or the trail's segment began, to this centre.
vec2 streak_of(particle p, vec2 center)
{
    precise vec3 seen = p.segment ? particle_seen(layer.close, p.open, p.size)
                                  : particle_seen(layer.open, p.open, p.size);
    precise float focal = p.segment ? layer.close.focal : layer.open.focal;
    precise vec2 start =
        layer.frame_center + seen.xy * (focal * reciprocal(clamp(seen.z, NEAREST, 1e30)));
    precise vec2 streak = center - start;
    return seen.z > NEAREST && all(lessThan(abs(start), vec2(FARTHEST))) ? streak : vec2(0.0);
}

// The particle on the frame. Gives the mean of what it shows, and false where it is behind the
// camera.
bool figure_of(particle p, vec3 seen, float nearness, precise inout footprint f,
               precise out figure g, precise out vec4 tint)
{
    precise float scale = layer.close.focal * nearness, size = scale * p.size;
    precise axes a = particle_axes(p, 0.0);
    g.center = layer.frame_center + seen.xy * scale;
    g.right = projected_side(a.right, seen, nearness, size);
    g.down = -projected_side(a.up, seen, nearness, size);
    g.streak = STREAKS ? streak_of(p, g.center) : vec2(0.0);
    g.blur =
        LENS != 0 ? layer.aperture * layer.close.focal * abs(nearness - layer.focus_nearness) : 0.0;
    bool visible = seen.z > NEAREST && p.size > 0.0;
    tint = vec4(1.0);
    precise vec2 shift = vec2(0.0);
#if SHAPE == SHAPE_CUBE
    visible = body_of(seen, a, p.size, layer.close.focal, f.cube) && visible;
    precise vec2 front = projected_side(a.front, seen, nearness, size);
    precise vec3 faces = vec3(outer(front, g.down), outer(g.right, front), outer(g.down, g.right));
    g.area = 4.0 * (abs(faces.x) + abs(faces.y) + abs(faces.z));
    tint.rgb = lighting(-seen);
    f.cube_center = 0.5 * (f.cube.low + f.cube.high);
    f.cube_reach = 0.5 * (f.cube.high - f.cube.low);
    shift = f.cube_center - g.center;
    g.right = vec2(f.cube_reach.x, 0.0);
    g.down = vec2(0.0, f.cube_reach.y);
#else
    g.area = abs(outer(g.right, g.down)) * (SHAPE == SHAPE_DISC ? 3.1415927 * layer.fill : 4.0);
    f.paint.rgb *= lighting(a.front);
#endif
#if GLOWS
    f.paint.rgb += p.glow;
#endif
#if SHAPE == SHAPE_SPRITE
    f.frame = sprite_frame(p);
    f.detail = 0.0;
    tint = sprite_texel(f.frame, 0, ivec2(0));
#endif
    g.center += shift - 0.5 * g.streak;
    precise vec2 extent = abs(g.right) + abs(g.down);
    return visible && all(lessThan(vec4(abs(g.center), extent), vec4(FARTHEST))) &&
           g.blur < FARTHEST;
}

// A trail is as bright as its particle, however long it is. Returns the factor for that.
float stretch_trail(particle p, figure g, precise inout footprint f)
{
    precise float length_squared = max(inner(g.streak, g.streak), 1e-12);
    f.fading = g.streak * (p.fading * reciprocal(length_squared));
    precise float factor = root(length_squared * safe_reciprocal(g.area));
    return factor;
}

// A scattered tile spreads, covers a little more, and adds to the veil if it is small and nearly
// opaque: the veil can't show shapes or let anything through. Returns the factor for its opacity.
float loosen_tile(particle p, float amount, precise inout figure g, precise inout footprint f)
{
    precise float veiled = amount * p.color.a * p.color.a * min(6.0 * p.loose, 1.0) *
                           saturate(2.0 - 0.25 * g.area) * g.area;
    veiled *= 1.0 - 0.4 * p.adrift;
    f.veil = f.paint * veiled;
    f.veil_position = g.center + g.streak * (random(p.who.key, RANDOM_JITTER) - 0.5);

    precise float growth = 1.0 + 0.4 * p.loose + 0.5 * p.adrift;
    g.right *= growth;
    g.down *= growth;
    g.area *= growth * growth;
    precise float factor = (1.0 + 0.5 * p.loose) * reciprocal(growth * growth);
    return factor;
}

// Chooses the kind of footprint, and returns the level inside it.
float fit(particle p, figure g, bool tile, precise inout footprint f)
{
    precise float radius_squared = max(inner(g.right, g.right), inner(g.down, g.down));
    precise float blur_squared = g.blur * g.blur;
    // Pixels sample a disc smaller than this too coarsely to keep its light.
    precise float small = 1.75 + (SHAPE == SHAPE_DISC ? 0.6 * layer.softness : 0.0);
    precise float spare = small * small - radius_squared - blur_squared;
    bool upright = SHAPE == SHAPE_SQUARE && SPIN == 0 && layer.aligned != 0u;
    f.boxed = (spare >= 0.0 && (upright || !tile || p.loose > 0.5)) ||
              (upright && g.streak == vec2(0.0) && g.blur < 0.01);
    f.rounded = ROUNDS && (!FLATS || blur_squared > radius_squared);
    f.center = g.center;
#if SPECKS
    precise float level = box_fit(f, g, upright, tile ? p.loose : 1.0);
    return f.boxed ? level : 1.0;
#else
    if (f.boxed)
        return box_fit(f, g, upright, tile ? p.loose : 1.0);
    return shape_fit(f, g);
#endif
}

bool footprint_of(particle p, uint id, out footprint result, out outline around)
{
    precise vec3 seen = particle_seen(layer.close, p.close, p.size);
    precise float nearness = reciprocal(clamp(seen.z, NEAREST, 1e30));
    precise footprint f;
    f.across = f.down = f.streak = f.heading = f.filtering = f.fading = f.veil_position = vec2(0.0);
    f.span = f.inverse_span = f.taps = f.tap_share = f.haze_weight = 0.0;
    f.profile = disc(0.0, 0.0, 0.0, 0.0);
    f.veil = vec4(0.0);
    f.paint = vec4(p.color.rgb, 1.0);
    precise figure g;
    precise vec4 tint;
    lighting_start(p, seen);
    bool visible = figure_of(p, seen, nearness, f, g, tint);

#if BLEND == BLEND_VOLUME
    precise float amount = volume_fit(p, seen.z, g, f);
#if HAZE && DENSE
    amount *= volume_haze(p, g, amount, tint, f);
#endif
#else
    precise float amount = p.color.a * layer.sample_share;
    f.weight = mixing_weight(layer.reference_depth, nearness);
#endif
    bool tile = CELLS != 0 && SHAPE == SHAPE_SQUARE && layer.sized == 0u;
    if (TRAIL != 0 && p.segment)
        amount *= stretch_trail(p, g, f);
    if (BLEND == BLEND_MIX && tile)
        amount *= loosen_tile(p, amount, g, f);
    amount *= fit(p, g, tile, f);

    f.paint = f.paint * amount * (f.boxed || f.rounded ? tint : vec4(1.0));
    f.rounding = random(p.who.key + id, RANDOM_ROUNDING);
    f.depth = depth_key(seen.z);
    around = f.around;
    result = f;
    if (HAZE != 0 && amount == 0.0)
        around.reach = vec2(0.0);
    return visible && (amount > 0.0 || (HAZE != 0 && f.veil.a > 0.0));
}

dab footprint_dab(footprint f, vec2 position, uint pixel)
{
    precise vec2 offset = position - f.center;
#if SPECKS
    precise vec4 paint = f.paint * box_cover(f.around, position);
#else
    precise vec4 paint =
        f.paint * (f.boxed ? vec4(box_cover(f.around, position)) : shape_cover(f, offset));
#endif
    if (TRAIL != 0)
        paint *= clamp(1.0 + inner(offset, f.fading), 0.0, 2.0);
    paint *= canvas_opening(pixel, f.depth);
#if BLEND == BLEND_VOLUME
    precise float weight = volume_weight(f, position, paint);
#else
    precise float weight = f.weight;
#endif
    return dab_of(paint, weight, f.rounding);
}

uint footprint_draw(footprint f, vec2 position, uint pixel)
{
    return canvas_add(pixel, footprint_dab(f, position, pixel));
}
