// A source's values, drawn for one particle. Every caller's level and value are constants, so the
// tests on them cost nothing.
#include "color.glsl"
#include "random.glsl"
#include "table.glsl"

layout(std140, binding = UNIFORMS_LAYER) uniform layer_uniforms
{
    layer_block layer;
};

#define SOURCE layer.sources[level]
#define DEPTH (ANCESTORS + 1)
const int LAST = ANCESTORS;

struct subject {
    uint key; // of this life
    uint id;
    float born; // on the keyframes' clock
};

// What a formula may know of a particle and its ancestors, besides the subject. A system fills in
// each part before it reads a value that may depend on that.
struct knowledge {
    float life, age, progress;
    vec3 home, position, velocity;
    vec3 picture; // encoded
};
precise knowledge known[DEPTH];
bool formula_opening = false; // offset is being read where the shutter opens

#if FORMULAS
#include "generated.glsl"
#else
#define FORMED(level, which) false
#define formula(level, which, who) vec4(0.0)
#endif

void know_flight(int level, float age, vec3 position)
{
    known[level].age = age;
    known[level].progress = saturate(age * safe_reciprocal(known[level].life));
    known[level].position = position;
}

range value_range(int level, int which, subject who)
{
#if ENTRIES
    uint first = SOURCE.values[which].first, count = SOURCE.values[which].count;
    if (HAS(KEYED, level, which))
        return table_keys(first, count, who.born);
    if (HAS(TABLED, level, which)) {
        bool picked = SOURCE.values[which].picked != 0u;
        return table_entry(first, picked ? random_below(who.key, value_stream(which) + 3, count)
                                         : who.id % count);
    }
#endif
    return range(SOURCE.values[which].low, SOURCE.values[which].span);
}

float value_share(int level, int which, subject who, int component)
{
    precise float share = random(who.key, value_stream(which) + component);
    return HAS(BIASED, level, which) ? power(share, SOURCE.values[which].bias) : share;
}

// Most values are the same for every particle, and a GPU skips their hashes.
bool value_varies(int level, int which)
{
    return SOURCE.values[which].varies != 0u;
}

float drawn_number(int level, int which, subject who)
{
    precise range r = value_range(level, which, who);
    precise float number = r.low.x;
    if (value_varies(level, which))
        number += r.span.x * value_share(level, which, who, 0);
    return number;
}

vec3 drawn_vector(int level, int which, subject who)
{
    precise range r = value_range(level, which, who);
    precise vec3 vector = r.low.xyz;
    if (value_varies(level, which))
        vector +=
            r.span.xyz * vec3(value_share(level, which, who, 0), value_share(level, which, who, 1),
                              value_share(level, which, who, 2));
    return vector;
}

// The same for a plain value or range, which is far less to compile. llvmpipe skips nothing, and
// reads uniforms slowly in a branch.
float plain_number(int level, int which, uint key)
{
    precise float number = SOURCE.values[which].low.x, varied = number;
    if (SOFTWARE != 0 || value_varies(level, which))
        varied += SOURCE.values[which].span.x * random(key, value_stream(which));
    return SOFTWARE != 0 ? choose(value_varies(level, which), varied, number) : varied;
}

vec3 plain_vector(int level, int which, uint key)
{
    precise vec3 vector = SOURCE.values[which].low.xyz, varied = vector;
    if (SOFTWARE != 0 || value_varies(level, which))
        varied += SOURCE.values[which].span.xyz * random_shares(key, value_stream(which));
    return SOFTWARE != 0 ? choose(bvec3(value_varies(level, which)), varied, vector) : varied;
}

#define IS_PLAIN(which) !ANY_HAS((KEYED | TABLED | BIASED), which)
#define value_number(level, which, who)                                                            \
    (FORMED(level, which) ? formula(level, which, who).x                                           \
     : IS_PLAIN(which)    ? plain_number(level, which, who.key)                                    \
                          : drawn_number(level, which, who))
#define value_vector(level, which, who)                                                            \
    (FORMED(level, which) ? formula(level, which, who).xyz                                         \
     : IS_PLAIN(which)    ? plain_vector(level, which, who.key)                                    \
                          : drawn_vector(level, which, who))

// Adds the offset, at a time on the keyframes' clock, to the position that is known.
vec3 with_offset(int level, subject who, float time, bool opening)
{
    precise subject then = subject(who.key, who.id, time);
    formula_opening = opening;
    precise vec3 offset = value_vector(level, VALUE_OFFSET, then);
    formula_opening = false;
    known[level].position += offset;
    return known[level].position;
}

// Linear, with straight alpha.
vec4 value_color(int level, subject who)
{
    if (FORMED(level, VALUE_COLOR))
        return decoded(formula(level, VALUE_COLOR, who));
    if (HAS(TRAITS, level, TRAIT_DRAWN_COLOR)) {
        precise range r = value_range(level, VALUE_COLOR, who);
        precise vec4 color = r.low + r.span * value_share(level, VALUE_COLOR, who, 0);
        return decoded(color);
    }
    return SOURCE.linear_color;
}

#define value_curve(which, at)                                                                     \
    (HAS((KEYED | TABLED), LAST, which) ? value_range(LAST, which, subject(0u, 0u, at)).low        \
                                        : layer.sources[LAST].values[which].low)

vec4 value_color_curve(float at)
{
    return HAS(KEYED, LAST, VALUE_COLOR_CURVE) ? decoded(value_curve(VALUE_COLOR_CURVE, at))
                                               : layer.sources[LAST].linear_tint;
}
