// A cell with grains flies as a patch: only its four corners are stepped, and its grains lie
// between them. So a grain needs no steps and no memory. Part of simulate.comp.

struct sheet {
    bool split;
    vec3 open, close; // of the middle
    vec3 across, down, twist;
    vec2 wandered; // seconds, at the close and at the opening
};

// How long a grain has moved at full speed, less what homing has taken back.
float wandering_time(journey j, float time)
{
    precise float paced = max((time - j.leaves) * j.pace, 0.0), eased = min(paced, 1.0);
    precise float seconds = (eased * eased * eased * (1.0 - 0.5 * eased) + (paced - eased)) *
                            reciprocal(j.pace) * (1.0 - homed(j, time));
    return seconds;
}

// Steps a cell's corners, but only from when it leaves until it has landed.
sheet sheet_of(journey j, uvec4 pair, uint turns, uint index, uint end, bool spare)
{
    precise vec2 steps = vec2(j.leaves, landing_time(j)) * float(STEP_RATE);
    uint first = max(morph.first_step, uint(steps.x));
    end = morph.lingers != 0u ? end : min(end, uint(steps.y) + 2u);
    uint rank = (morph.split.landing != 0u ? turns >> 16 : turns & 0xffffu) >> (16u - RANK_BITS);

    precise sheet s;
    s.split = rank >= morph.split.first && rank < morph.split.end;
    s.open = s.close = s.across = s.down = s.twist = vec3(0.0);
    for (uint corner = 0u; corner < (!spare && (s.split || first < end) ? 4u : 0u); corner++) {
        uint place = (CELL_CORNERS + corner) * chunk.y + index;
        uvec4 stored = cells[place];
        precise journey own = journey_of(pair, corner_of(corner), stored.w);
        precise vec3 start = first > uint(steps.x) ? uintBitsToFloat(stored.xyz) : own.from;
        precise course c = travelled(own, start, first, end);
        cells[place].xyz = floatBitsToUint(c.state);

        precise vec2 side = corner_of(corner) - 0.5;
        s.open += c.open * 0.25;
        s.close += c.close * 0.25;
        s.across += c.close * side.x;
        s.down += c.close * side.y;
        s.twist += c.close * (4.0 * side.x * side.y);
    }
    s.wandered = vec2(wandering_time(j, morph.close_time), wandering_time(j, morph.open_time));
    if (!s.split) {
        bool arrived = morph.split.landing != 0u;
        precise vec3 home = arrived ? j.to : j.from;
        precise float cell = arrived ? morph.to_grid.z : morph.from_grid.z;
        s = sheet(false, home, home, vec3(cell, 0.0, 0.0), vec3(0.0, -cell, 0.0), vec3(0.0),
                  vec2(0.0));
    }
    return s;
}
