// A morph's cell as the root of a family: a life of no length, at the place and the moment at which
// the cell leaves or lands. Each site is two texels of the table: x, y and a wide count of ticks;
// then its colour, its transition, its phase in a loop and z.
#include "schedule.glsl"

life site_life(uint site, uint generation)
{
    uint index =
        layer.sources[0].picture_first + generation * layer.sources[0].picture_count + 2u * site;
    uvec4 place = table_words(index), more = table_words(index + 1u);
    uvec2 age = wide_minus(schedule.elapsed, place.zw);
    precise life l;
    l.born = int(age.y) >= 0 && more.x != 0u;
    age = l.born ? age : uvec2(0u);
    l.age = (float(age.y) * 4294967296.0 + float(age.x)) * schedule.tick;
    l.span = 0.0;
    l.who = subject(hash(hash(hash(site) ^ layer.sources[0].seed) + more.y), site,
                    STEADY != 0 ? key_time_listed(place.zw, more.z) : key_time_ago(l.age));
    known[0].life = 0.0;
    known[0].picture = from_bytes(more.x).rgb;
    l.origin = uintBitsToFloat(uvec3(place.xy, more.w));
    l.velocity = vec3(0.0);
    l.color = vec4(decoded(from_bytes(more.x).rgb), 1.0);
#if STEPPING
    root_epoch = LOOP != 0 ? epoch_looped(0u, 1u, more.z, l.age) : epoch_straight(0u, age);
    root_epoch.number = more.y;
#endif
    return l;
}
