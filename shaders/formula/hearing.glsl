// The numbers that formulas share, and the sound. See gles/system/formula_set.c.
#include "operations.glsl"
#include "table.glsl"

layout(std140, binding = UNIFORMS_FORMULAS) uniform formula_uniforms
{
    uvec4 formula_seed;
    vec4 formula_numbers[FORMULA_VECTORS];
};

float formula_number(int place)
{
    return formula_numbers[place >> 2][place & 3];
}

// The frame's own spectrum, whose 64 bands start at a place among the numbers.
float formula_spectrum(float across, int place)
{
    precise float column = saturate(across) * 63.0, left = min(floor(column), 62.0);
    precise float share = column - left;
    place += int(left);
    return tame(lerp(tame(formula_number(place)), tame(formula_number(place + 1)), share));
}

float sound_at(uint first, uint index)
{
    return tame(table_floats(first + (index >> 2))[index & 3u]);
}

float sound_in_row(uint first, uint width, uint row, float across)
{
    precise float last = float(width - 1u), column = saturate(across) * last;
    precise float left = floor(column), share = column - left;
    uint start = row * width;
    return lerp(sound_at(first, start + uint(left)),
                sound_at(first, start + min(uint(left) + 1u, width - 1u)), share);
}

// A signal of gles/scene/sound.h at any time. Its texel, count, width, rate, first and slope start
// at a place among the numbers.
float formula_sound(float time, float across, int place)
{
    uint first = uint(formula_number(place)), width = uint(formula_number(place + 2));
    precise float last = formula_number(place + 1) - 1.0;
    precise float wanted = time * formula_number(place + 3) - formula_number(place + 4);
    precise float within = clamp(wanted, 0.0, last), row = min(floor(within), last - 1.0);
    precise float share = within - row;
    precise float heard = lerp(sound_in_row(first, width, uint(row), across),
                               sound_in_row(first, width, uint(row) + 1u, across), share) +
                          formula_number(place + 5) * (wanted - within);
    return tame(heard);
}
