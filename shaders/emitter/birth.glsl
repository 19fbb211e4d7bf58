// Where a life starts, how fast, and in what colour.
#include "schedule.glsl"

// The draws that place a birth, numbered from 0. A density's particles stand for a continuous
// medium, so they take theirs from a lattice, which has far less grain than chance.
uint birth_bits(int level, subject who, int which)
{
    const uvec4 STRIDES = uvec4(0x9e3779b9u, 0x6a09e667u, 0xbb67ae85u, 0x4d82b446u);
    uint bits = random_bits(who.key, RANDOM_BIRTH + which);
    if (!HAS(TRAITS, level, TRAIT_EVEN))
        return bits;
    uint jitter, low;
    umulExtended(bits, SOURCE.birth_jitter, jitter, low);
    return random_bits(SOURCE.seed, which) + who.id * STRIDES[which] + jitter;
}

uvec4 picture_pixel(int level, uint draw)
{
#if FILMED
    if (level == 0)
        return root_shot_pixel(draw);
#endif
    uint guide = SOURCE.picture_first + SOURCE.picture_count + (draw >> (32u - BIRTH_GUIDE_BITS));
    uint low = table_words(guide).x, high = table_words(guide).y;
    do {
        uint middle = (low + high) >> 1;
        bool beyond = draw > table_words(SOURCE.picture_first + middle).x;
        low = beyond ? middle + 1u : low;
        high = beyond ? high : middle;
    } while (low < high);
    return table_words(SOURCE.picture_first + low);
}

// A point of a picture, in a frame of this size, with bright or opaque pixels chosen more often.
vec2 picture_point(int level, subject who, vec2 frame, precise out vec4 color)
{
    uint key = who.key;
    uvec4 pixel = picture_pixel(level, birth_bits(level, who, 3));
    color = vec4(decoded(from_bytes(pixel.y).rgb), 1.0);

    precise vec2 size = SOURCE.picture_size;
    precise vec2 point = vec2(pixel.zw) - 0.5 * size +
                         vec2(random(key, RANDOM_BIRTH), random(key, RANDOM_BIRTH + 1));
    point *= vec2(1.0, -1.0) * min(frame.x * reciprocal(size.x), frame.y * reciprocal(size.y));
    return point;
}

// Moves a point inside a box out to a face, chosen by its area.
vec3 box_skin(vec3 point, vec3 size, uint key)
{
    precise vec3 areas = abs(size.yzx * size.zxy);
    precise float draw = random(key, RANDOM_BIRTH + 3) * (areas.x + areas.y + areas.z);
    precise float both = areas.x + areas.y;
    precise vec3 faces = size * (random(key, RANDOM_BIRTH + 4) < 0.5 ? -0.5 : 0.5);
    return choose(bvec3(draw < areas.x, draw >= areas.x && draw < both, draw >= both), faces,
                  point);
}

// Two independent normal numbers, by Box and Muller's method.
vec2 normal_pair(vec2 shares)
{
    precise float radius = root(-1.3862944 * logarithm_of_two(1.0 - shares.x));
    precise vec2 pair = circle(shares.y) * radius;
    return pair;
}

// A constant where no level has the shape; see HAS.
#define IS_BORN_ON(given) (any(equal(BIRTHS, ivec4(given))) ? BIRTHS[level] == given : false)

vec3 birth_turned(int level, subject who, vec3 point)
{
    precise vec3 angles = value_vector(level, VALUE_BIRTH_ROTATION, who);
    precise vec3 moved = turned(point, vec3(1.0, 0.0, 0.0), circle(angles.x));
    moved = turned(moved, vec3(0.0, 1.0, 0.0), circle(angles.y));
    return turned(moved, vec3(0.0, 0.0, 1.0), circle(angles.z));
}

#if MODELS
#include "birth_model.glsl"
#endif
#if ROUTES
#include "route.glsl"
#endif

vec3 birth_offset(int level, subject who, precise out vec4 color)
{
    int shape = BIRTHS[level];
    color = vec4(1.0);
    if (shape == BIRTH_POINT)
        return vec3(0.0);

    precise vec3 size = value_vector(level, VALUE_BIRTH_SIZE, who);
    precise vec4 draw =
        vec4(share_of(birth_bits(level, who, 0)), share_of(birth_bits(level, who, 1)),
             share_of(birth_bits(level, who, 2)), share_of(birth_bits(level, who, 3)));
    precise vec3 point = (draw.xyz - 0.5) * size;
    if (shape == BIRTH_LINE) {
        point = (draw.x - 0.5) * size;
    } else if (HAS(TRAITS, level, TRAIT_SURFACE) ? shape == BIRTH_BOX : false) {
        point = box_skin(point, size, who.key);
    } else if (shape == BIRTH_DISC || shape == BIRTH_RING) {
        precise float hole = shape == BIRTH_RING ? SOURCE.inner * SOURCE.inner : 0.0;
        point = vec3(circle(draw.x) * size.xy * (0.5 * root(lerp(hole, 1.0, draw.y))), 0.0);
    } else if (IS_BORN_ON(BIRTH_SPHERE)) {
        precise float radius = HAS(TRAITS, level, TRAIT_SURFACE) ? 1.0 : power(draw.z, 0.33333333);
        point = direction_of(draw.xy, -1.0) * size * (0.5 * radius);
    } else if (IS_BORN_ON(BIRTH_CLOUD)) {
        point = 0.25 * size * vec3(normal_pair(draw.xy), normal_pair(draw.zw).x);
    } else if (IS_BORN_ON(BIRTH_PICTURE)) {
        point.xy = picture_point(level, who, size.xy, color);
    }
#if MODELS
    if (shape == BIRTH_MODEL)
        point = model_point(level, who, size, color);
#endif
#if ROUTES
    if (IS_BORN_ON(BIRTH_PATH))
        point.xy = route_point(level, who, size.xy, color);
#endif

    if (HAS(TRAITS, level, TRAIT_TURNED_BIRTH))
        point = birth_turned(level, who, point);
    return point;
}

vec3 cone_velocity(int level, subject who)
{
    precise vec3 axis = unit(value_vector(level, VALUE_DIRECTION, who));
    axis = axis == vec3(0.0) ? vec3(0.0, 1.0, 0.0) : axis;
    precise vec3 side =
        unit(outer(axis, abs(axis.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
    precise vec3 local =
        random_direction(who.key, RANDOM_CONE, circle(value_number(level, VALUE_SPREAD, who)).x);
    precise vec3 velocity = (side * local.x + outer(axis, side) * local.y + axis * local.z) *
                            value_number(level, VALUE_SPEED, who);
    return velocity;
}

// Speeds are measured over this many seconds.
const float MOMENT = 0.001953125;

// Adds the source's own start to what the life was handed by its parent.
life launched(int level, life given)
{
    precise life l = given;
    precise vec4 picture_color;
    precise vec3 offset = birth_offset(level, l.who, picture_color);
    precise vec3 position = value_vector(level, VALUE_POSITION, l.who);
    l.origin += position + offset;
#if ROUTES
    l = with_routes(level, l);
#endif
    known[level].home = l.origin;

    l.velocity += value_vector(level, VALUE_VELOCITY, l.who);
    if (HAS(TRAITS, level, TRAIT_CONE))
        l.velocity += cone_velocity(level, l.who);
    if (HAS(TRAITS, level, TRAIT_RADIAL)) {
        precise vec3 outward = BIRTHS[level] == BIRTH_POINT
                                   ? random_direction(l.who.key, RANDOM_BIRTH, -1.0)
                                   : unit(offset);
#if MODELS
        outward =
            BIRTHS[level] == BIRTH_MODEL && birth_normal != vec3(0.0) ? birth_normal : outward;
#endif
        l.velocity += outward * value_number(level, VALUE_RADIAL_SPEED, l.who);
    }
    if (HAS(TRAITS, level, TRAIT_INHERIT_VELOCITY) &&
        (HAS(KEYED, level, VALUE_POSITION) || FORMED(level, VALUE_POSITION))) {
        precise subject later = l.who;
        later.born += MOMENT * schedule.key_rate;
        l.velocity += (value_vector(level, VALUE_POSITION, later) - position) *
                      (512.0 * SOURCE.inherit_velocity);
    }

    if (!FORMED(level, VALUE_COLOR))
        l.color *= value_color(level, l.who);
    if (HAS(TRAITS, level, TRAIT_COLORED_BIRTH))
        l.color *= picture_color;
    return l;
}
