// Fits added light into the range of a frame, on top of what lies beneath it.
#include "color.glsl"

// Light fills the room that a surface leaves below white. With a roll-off it never quite gets
// there.
float shoulder(float light, float room)
{
    precise float bend = film.rolloff * room, knee = room - bend, excess = max(light - knee, 0.0);
    // The difference is the knee, to within a rounding that frames rest on, until it cancels.
    precise float straight = light < 16384.0 ? light - excess : knee;
    precise float total = max(bend + excess, TINY);
    precise float fitted = straight + bend * excess * reciprocal(total);
    return min(fitted, room);
}

#if HUE

// The largest channel is fitted, and the others keep their places between it and the grey that
// lies beneath. What didn't fit turns the colour toward white, along a line of one hue.
vec3 lit(vec3 beneath, vec3 light)
{
    precise vec3 base = SURFACE != 0 || ONTO != 0 ? decoded(beneath) : vec3(0.0);
    precise vec3 total = base + light;
    precise float grey = min(base.r, min(base.g, base.b)), level = largest(base);
    precise float peak = largest(total), rise = peak - level, room = 1.0 - level;
    precise float fitted = level + shoulder(rise, room), span = max(peak - grey, TINY);
    precise vec3 linear = max(grey + (total - grey) * ((fitted - grey) * reciprocal(span)), base);
    precise vec3 color = encoded(linear);
    precise float stops = film.whiten * min(fitted - peak, 0.0);
    precise vec3 paled = color + (1.0 - color) * (1.0 - power_of_two(stops));
    return largest(light) > 1e-9 ? max(paled, beneath) : beneath;
}

#else

// Each channel by itself. With a roll-off a very bright colour pales, as it would on film.
vec3 lit(vec3 beneath, vec3 given)
{
    precise vec3 base = SURFACE != 0 || ONTO != 0 ? decoded(beneath) : vec3(0.0), room = 1.0 - base;
    precise vec3 light = given + 0.1 * film.rolloff * max(largest(given) - 1.0, 0.0);
    precise vec3 linear = base + vec3(shoulder(light.r, room.r), shoulder(light.g, room.g),
                                      shoulder(light.b, room.b));
    return choose(greaterThan(light, vec3(1e-9)), encoded(linear), beneath);
}

#endif
