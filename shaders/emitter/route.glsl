// Places on a drawing's lines. In the table, a route starts with the picture's size, the lines'
// length and their number of pieces, and then the axes of a route that is followed. Each piece is
// two texels: the share of the length before it, its own length and its colour; then its start and
// its direction, which is longer than 1 across a gap. Part of birth.glsl.

struct pen {
    vec2 place, velocity; // in the picture's units, from its centre
    vec2 picture;
    vec4 color;
};

// `later` is how far along it is a 512th of a second on.
pen pen_on(uint route, float along, float later)
{
    uvec4 head = table_words(route);
    // A whole number above 0 is the end, and not the next start.
    precise float share = fraction(along);
    share = share == 0.0 && along > 0.0 ? 1.0 : share;
    uint low = 0u, high = head.w;
    for (int i = 0; i < 19 && high - low > 1u; i++) {
        uint middle = (low + high) >> 1;
        bool reached = share >= table_floats(route + 3u + 2u * middle).x;
        low = reached ? middle : low;
        high = reached ? high : middle;
    }
    uvec4 piece = table_words(route + 3u + 2u * low);
    precise vec4 line = table_floats(route + 4u + 2u * low);
    precise float whole = uintBitsToFloat(head.z);
    precise float gone = min((share - uintBitsToFloat(piece.x)) * whole, uintBitsToFloat(piece.y));

    // Along the line, so that a jump to the next line, or round to the first, flings nothing.
    precise float moved = later - along;
    moved -= floor(moved + 0.5);
    precise pen p;
    p.place = line.xy + line.zw * gone;
    p.velocity = line.zw * (moved * whole * 512.0);
    p.picture = uintBitsToFloat(head.xy);
    p.color = vec4(decoded(from_bytes(piece.z).rgb), (piece.z >> 24) == 0u ? 0.0 : 1.0);
    return p;
}

subject moment_later(subject who)
{
    precise subject later = who;
    later.born += 0.001953125 * schedule.key_rate;
    return later;
}

// On the birth's own path, which is fitted inside a frame.
pen birth_pen(int level, subject who, vec2 frame)
{
    precise float along = value_number(level, VALUE_ALONG, who), later = along;
    if (HAS(TRAITS, level, TRAIT_INHERIT_VELOCITY))
        later = value_number(level, VALUE_ALONG, moment_later(who));
    precise pen p = pen_on(SOURCE.picture_first, along, later);
    precise float scale = min(frame.x * reciprocal(p.picture.x), frame.y * reciprocal(p.picture.y));
    p.place *= scale;
    p.velocity *= scale;
    return p;
}

vec2 route_point(int level, subject who, vec2 frame, precise out vec4 color)
{
    precise pen p = birth_pen(level, who, frame);
    color = p.color;
    return p.place;
}

// Adds the place that is followed, and what a life inherits of the speed of that and of its pen.
life with_routes(int level, life given)
{
    precise life l = given;
    bool inherits = HAS(TRAITS, level, TRAIT_INHERIT_VELOCITY);
    if (inherits ? IS_BORN_ON(BIRTH_PATH) : false) {
        precise vec2 frame = value_vector(level, VALUE_BIRTH_SIZE, l.who).xy;
        precise vec3 velocity = vec3(birth_pen(level, l.who, frame).velocity, 0.0);
        if (HAS(TRAITS, level, TRAIT_TURNED_BIRTH))
            velocity = birth_turned(level, l.who, velocity);
        l.velocity += velocity * SOURCE.inherit_velocity;
    }
    if (HAS(TRAITS, level, TRAIT_FOLLOWS)) {
        precise float along = value_number(level, VALUE_FOLLOW, l.who), later = along;
        if (inherits)
            later = value_number(level, VALUE_FOLLOW, moment_later(l.who));
        precise pen p = pen_on(SOURCE.follow_first, along, later);
        precise vec3 right = table_floats(SOURCE.follow_first + 1u).xyz;
        precise vec3 up = table_floats(SOURCE.follow_first + 2u).xyz;
        l.origin += right * p.place.x + up * p.place.y;
        if (inherits)
            l.velocity += (right * p.velocity.x + up * p.velocity.y) * SOURCE.inherit_velocity;
    }
    return l;
}
