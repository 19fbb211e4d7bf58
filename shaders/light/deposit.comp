// Adds each particle's area to a piece of a grid. A cell is chosen by a hash, with the odds that
// filtering would give it, so one atomic is enough for a particle that is no larger than a cell.
layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // the first id, and how many

#define WHOLE_GROUPS
#include "medium.glsl"
#include "piece.glsl"
#if SHAPE == SHAPE_SPRITE
#include "sprite.glsl"
#endif

const float MOST_POINTS = 4096.0;

// A particle, in cells.
struct stain {
    vec3 close, open;
    vec2 scale; // of a unit of the scene
    float blur;
};

#if GRID == GRID_CAMERA
vec3 camera_place(view_block view, vec3 position, precise out float scale)
{
    precise vec3 seen = seen_from(view, position);
    precise float pixels = view.focal * reciprocal(clamp(seen.z, NEAREST, 1e30));
    precise vec2 pixel = layer.frame_center + seen.xy * pixels;
    scale = seen.z > NEAREST ? pixels * lights.camera.fineness : 0.0;
    return vec3(camera_column(pixel), camera_slice(seen.z));
}

stain stain_of(particle p)
{
    precise stain s;
    precise float scale, earlier_scale;
    s.open = s.close = camera_place(layer.close, p.close, scale);
    if (SHUTTER != 0 || TRAIL != 0) {
        precise vec3 open = p.segment ? camera_place(layer.close, p.open, earlier_scale)
                                      : camera_place(layer.open, p.open, earlier_scale);
        s.open = earlier_scale > 0.0 ? open : s.close;
    }
    s.scale = vec2(scale);
    s.blur = LENS != 0 ? layer.aperture * abs(scale - layer.close.focal * layer.focus_nearness *
                                                          lights.camera.fineness)
                       : 0.0;
    return s;
}
#else
// It casts its shadow from where it is lit: where the shutter closes.
stain stain_of(particle p)
{
    precise stain s;
    precise vec3 slope;
    s.open = s.close = grid_place(lights.target, p.close, slope);
    s.scale = slope.xy * lights.target.fineness;
    if (TRAIL != 0 && p.segment)
        s.open = grid_place(lights.target, p.open, slope);
    s.blur = 0.0;
    return s;
}
#endif

void add(vec3 place, uint amount)
{
    precise vec3 size = lights.target.size, last = size - 1.0;
    uvec3 cell = uvec3(ivec3(clamp(place, vec3(0.0), last)));
    uint column = cell.y * uint(size.x) + cell.x - piece.x, slices = uint(size.z);
    bool inside = all(greaterThanEqual(place.xy, vec2(0.0))) && all(lessThan(place.xy, size.xy));
    if (!inside || column >= piece.y || amount == 0u)
        return;
    sums[piece_word(column, slices)] = 1u;
    if (atomicAdd(sums[piece_word(column, cell.z)], amount) > ~amount)
        atomicMax(sums[piece_word(column, slices + 1u)], slices - cell.z);
}

void main()
{
    uint index = (gl_WorkGroupID.y * QUEUE_ROW + gl_WorkGroupID.x) * uint(GROUP_SIZE) +
                 gl_LocalInvocationIndex;
    uint id = chunk.x + min(index, chunk.y - 1u);
    precise particle p = particle_at(id);
    precise stain s = stain_of(p);
    precise float size = min(p.size * layer.size_scale, 1e6);
    precise vec2 widths = min(s.scale * size, 1e6);
    precise vec2 streak = clamp(s.open.xy - s.close.xy, -1e6, 1e6);
    precise float area = widths.x * widths.y * lights.unit_area;
    precise vec2 radii = widths * root(0.31830989 * lights.unit_area) + s.blur;
    if (TRAIL != 0 && p.segment)
        area = root(area * inner(streak, streak));

    precise float thickness = particle_thickness(p) * (GRID == GRID_CAMERA ? 1.0 : lights.shadow);
#if SHAPE == SHAPE_SPRITE
    thickness *= sprite_texel(sprite_frame(p), 0, ivec2(0)).a;
#endif
    precise float points = floor(min(4.0 * area, MOST_POINTS - 1.0)) + 1.0;
    precise float amount = min(area * thickness * DEPTH_UNIT * reciprocal(points), 2e9);

    // The points of a larger one follow a sequence that is even wherever it stops, and which
    // jitter would only mottle.
    precise float shaken = saturate(1.5 - 0.25 * area);
    uint key = p.who.key + (TRAIL != 0 ? id : 0u);
    uvec4 spot = uvec4(random_bits(key, RANDOM_STAIN), random_bits(key, RANDOM_STAIN + 1), 0u, 0u);
    spot.zw = spot.yx << 16;
    if (!p.alive || index >= chunk.y)
        return;
    int i = 0;
    do {
        precise vec4 shares = vec4(ivec4(spot >> 8)) * 5.9604645e-8;
        precise vec3 jitter = random_shares(key + uint(i), RANDOM_STAIN + 2) - 0.5;
        // A second draw makes the blur the same wherever in a cell it starts, or contours would
        // show.
        if (GRID != GRID_CAMERA)
            jitter += random_shares(key + uint(i), RANDOM_STAIN + 5) - 0.5;
        precise vec3 place = lerp(s.close, s.open, shares.z) + jitter * vec3(shaken, shaken, 1.0);
        place.xy += circle(shares.x) * radii * root(shares.y);
        precise float rounded = amount + shares.w;
        add(place, uint(int(rounded)));
        spot += uvec4(0xc13fa9a9u, 0x91e10da6u, 0x9e3779b9u, 0x6a09e667u);
    } while (++i < int(points));
}
