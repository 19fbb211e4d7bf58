// All that a system tells a rasterizer: `particle particle_at(uint id)`.
#include "values.glsl"

// A glow is part of the colour, unless that is to be lit.
#define GLOWS (TINTED != 0 && (LIT != 0 || LAMPS != 0))

struct particle {
    bool alive;
    subject who;
    vec3 close, open; // where it is at each end of the shutter, or the ends of a trail's segment
    float size;
    vec4 color;     // linear, with straight alpha
    float age;      // seconds, for spin and flipbooks
    float progress; // through its life or flight
    float loose;    // 0 for a tile of a picture at rest, and 1 once it is clear of its cell
    float adrift;   // from there, up to 1 when it is far from home
    bool segment;   // part of a trail
    float fading;   // along a segment: how much more opaque the close end is than the middle, twice
#if GLOWS
    vec3 glow;
#endif
#if NORMALS
    vec3 normal;    // a model's, in the layer's space; shorter where it has less of one
    float modelled; // 1 on a model, and 0 on a picture
    float gloss;
#endif
};

#include SYSTEM

// Half of the particle's width, height and depth, as the camera sees them, for a size of 1.
struct axes {
    vec3 right, up, front;
};

#if NORMALS
#include "normal.glsl"
#endif

vec3 seen_axis(particle p, vec3 v)
{
    precise vec3 seen =
        layer.basis[0].xyz * v.x + layer.basis[1].xyz * v.y + layer.basis[2].xyz * v.z;
#if NORMALS && CELLS && SHAPE != SHAPE_CUBE
    // A solid model's points lie in its surface, so that a thin wall hides what is behind it.
    // Others face the camera, and so cover it from every side.
    precise vec3 facing = v * vec3(1.0, -1.0, -1.0) * layer.size_scale;
    if (BLEND == BLEND_SOLID && inner(p.normal, p.normal) > 0.25) {
        precise vec3 front = unit(p.normal), lying = normal_across(front, v.xy) + front * v.z;
        facing = vec3(inner(layer.close.rows[0].xyz, lying), inner(layer.close.rows[1].xyz, lying),
                      inner(layer.close.rows[2].xyz, lying));
    }
    seen = p.modelled > 0.5 ? facing : seen;
#endif
    return seen;
}

axes particle_axes(particle p, float seconds_ago)
{
#if SPIN
    precise float spun = value_number(LAST, VALUE_SPIN, p.who) * (p.age - seconds_ago);
    precise vec2 angle =
        circle(value_number(LAST, VALUE_ANGLE, p.who) + spun * (CELLS != 0 ? p.loose : 1.0));
    precise vec3 axis = SPIN == SPIN_TUMBLE ? random_direction(p.who.key, RANDOM_TUMBLE, -1.0)
                                            : vec3(0.0, 0.0, 1.0);
    return axes(seen_axis(p, turned(vec3(layer.half_size.x, 0.0, 0.0), axis, angle)),
                seen_axis(p, turned(vec3(0.0, layer.half_size.y, 0.0), axis, angle)),
                seen_axis(p, turned(vec3(0.0, 0.0, 0.5), axis, angle)));
#elif NORMALS && CELLS
    return axes(seen_axis(p, vec3(layer.half_size.x, 0.0, 0.0)),
                seen_axis(p, vec3(0.0, layer.half_size.y, 0.0)), seen_axis(p, vec3(0.0, 0.0, 0.5)));
#else
    precise axes a = axes(layer.basis[0].xyz * layer.half_size.x,
                          layer.basis[1].xyz * layer.half_size.y, layer.basis[2].xyz * 0.5);
    return a;
#endif
}

// Nothing nearer to the camera than this is drawn.
const float NEAREST = 0.001;

vec3 seen_from(view_block view, vec3 position)
{
    precise vec3 seen = vec3(inner(view.rows[0].xyz, position) + view.rows[0].w,
                             inner(view.rows[1].xyz, position) + view.rows[1].w,
                             inner(view.rows[2].xyz, position) + view.rows[2].w);
    return seen;
}

// A morph's cubes stand behind the picture's plane, so that their front faces are the picture.
vec3 particle_seen(view_block view, vec3 position, float size)
{
    precise vec3 center = position;
    if (CELLS != 0 && SHAPE == SHAPE_CUBE)
        center.z -= 0.5 * size;
    return seen_from(view, center);
}

// Whether the model's normals shade it. Cubes have their own.
#define SURFACED (NORMALS != 0 && SHAPE != SHAPE_CUBE && (LIT != 0 || LAMPS != 0))
#if SURFACED
#include "surface.glsl"
#endif

#if LAMPS
#include "shade.glsl"
#elif SURFACED
void lighting_start(particle p, vec3 seen)
{
    surface_start(p, seen);
    surface_gloss = min(surface_gloss + layer.glint, 100.0);
}

// What has no normal, as a picture hasn't, keeps its own colour.
vec3 lighting(vec3 normal)
{
    precise vec3 light = layer.ambient + layer.light_color * surface_shade(layer.light_direction);
    return lerp(vec3(1.0), light, surface_share);
}
#else
void lighting_start(particle p, vec3 seen)
{
}

// What a face reflects. Its normal, of any length, is on the camera's side.
vec3 lighting(vec3 normal)
{
#if LIT
    precise float facing = inner(unit(normal), layer.light_direction);
    precise vec3 light =
        layer.ambient + layer.light_color * (SHAPE == SHAPE_CUBE ? max(facing, 0.0) : abs(facing));
#if GLINT
    precise float flash = inner(unit(normal), layer.mirror);
    flash = SHAPE == SHAPE_CUBE ? max(flash, 0.0) : flash;
    for (int i = 0; i < 5; i++)
        flash *= flash;
    light += layer.light_color * (layer.glint * flash);
#endif
    return light;
#else
    return vec3(1.0);
#endif
}
#endif

// A solid sample shows a particle only if it is more opaque than this.
float particle_threshold(particle p)
{
    precise float threshold = fraction(random(p.who.key, RANDOM_JITTER + 3) +
                                       float(layer.sample_number) * layer.sample_share);
    return threshold;
}
