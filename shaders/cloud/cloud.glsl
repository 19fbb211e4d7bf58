// A point of a file, as a particle.
#include "cloud_layout.h"
#if NORMALS
#include "normal.glsl"
#endif

layout(std140, binding = UNIFORMS_SYSTEM) uniform cloud_uniforms
{
    cloud_block cloud;
};

layout(std430, binding = STORAGE_CELLS) readonly buffer point_storage
{
    uint points[];
};

// A file's numbers are finite, but may be of any size.
float point_number(uint word)
{
    return clamp(uintBitsToFloat(points[word]), -1e9, 1e9);
}

vec3 point_vector(uint word)
{
    return vec3(point_number(word), point_number(word + 1u), point_number(word + 2u));
}

// Tells formulas of a point, and moves it by its offset.
void know_point(vec3 home, precise inout particle p)
{
    known[0].home = home;
    known[0].life = cloud.life;
    know_flight(0, cloud.ages.y, p.open);
    if (HAS(TRAITS, 0, TRAIT_OFFSET) && SHUTTER != 0)
        p.open = with_offset(0, p.who, layer.key_times.y, true);
    know_flight(0, cloud.ages.x, p.close);
    if (HAS(TRAITS, 0, TRAIT_OFFSET))
        p.close = with_offset(0, p.who, layer.key_times.x, false);
}

particle particle_at(uint id)
{
    uint index = id - chunk.x;
    precise vec3 home = point_vector(3u * index), velocity = vec3(0.0);
    if (cloud.velocity_at != 0u)
        velocity = point_vector(cloud.velocity_at * chunk.y + 3u * index);

    precise vec4 shown = cloud.plain_color;
    if (cloud.color_at != 0u)
        shown = from_bytes(points[cloud.color_at * chunk.y + index]);
    precise vec4 color = decoded(shown);
    if (cloud.linear_at != 0u) {
        uint word = cloud.linear_at * chunk.y + 4u * index;
        color = clamp(vec4(point_vector(word), point_number(word + 3u)), vec4(0.0),
                      vec4(1e4, 1e4, 1e4, 1.0));
        shown.rgb = encoded(min(color.rgb, 1.0));
    }
    precise float size = cloud.size;
    if (cloud.size_at != 0u)
        size = min(point_number(cloud.size_at * chunk.y + index), 1e3);

    precise particle p;
    p.who = subject(hash(hash(id) ^ layer.sources[0].seed), id, 0.0);
    p.close = home + velocity * cloud.travel.x;
    p.open = home + velocity * cloud.travel.y;
    known[0].picture = shown.rgb;
    know_point(home, p);
    p.size = (layer.sized != 0u ? value_number(0, VALUE_SIZE, p.who) : size) * cloud.size_scale;
    p.color = color * value_color(0, p.who);
    p.color.a *= value_number(0, VALUE_OPACITY, p.who);
#if GLOWS
    p.glow = vec3(0.0);
#endif
#if NORMALS
    p.normal = vec3(0.0);
    if (cloud.normal_at != 0u)
        p.normal = normal_unpacked(points[cloud.normal_at * chunk.y + index]);
    p.modelled = 1.0;
    p.gloss = 0.0;
#endif
    p.alive = true;
    p.age = cloud.ages.x;
    p.progress = known[0].progress;
    p.loose = p.adrift = 1.0;
    p.segment = false;
    p.fading = 0.0;
    return p;
}
