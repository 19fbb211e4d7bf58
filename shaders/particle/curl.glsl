// A swirling velocity field. Its potential is a sum of plane waves, so its curl is a sum of waves
// that each push across their own direction, and nothing piles up or thins out.
#include "values.glsl"

vec3 curl_wave(int level, int i, vec3 position, float time)
{
    precise float phase = SOURCE.waves[i].phase + SOURCE.waves[i].rate * time;
    phase += inner(SOURCE.waves[i].number, position);
    // A polynomial that is nearly a sine, and as smooth as the flow needs.
    precise float t = phase - floor(phase) - 0.5;
    precise float s = t * t;
    precise vec3 push = SOURCE.waves[i].amplitude * (t * (0.25 - s) * (0.58333333 - s));
    return push;
}

vec3 curl_octave(int level, int octave, vec3 position, float time)
{
#define WAVE(i) curl_wave(level, WAVES_IN_OCTAVE * octave + i, position, time)
    precise vec3 velocity = WAVE(0) + WAVE(1) + WAVE(2) + WAVE(3) + WAVE(4) + WAVE(5) + WAVE(6) + WAVE(7);
    return velocity;
}

// The time is in seconds from the moment for which the waves' phases were set.
vec3 curl(int level, vec3 position, float time)
{
    precise vec3 velocity = vec3(0.0);
#if CURL
    // Written out, because llvmpipe reads uniforms slowly through a loop's counter.
    if (OCTAVES[level] > 0u)
        velocity += curl_octave(level, 0, position, time);
    if (OCTAVES[level] > 1u)
        velocity += curl_octave(level, 1, position, time);
    if (OCTAVES[level] > 2u)
        velocity += curl_octave(level, 2, position, time);
    if (OCTAVES[level] > 3u)
        velocity += curl_octave(level, 3, position, time);
    if (OCTAVES[level] > 4u)
        velocity += curl_octave(level, 4, position, time);
    if (OCTAVES[level] > 5u)
        velocity += curl_octave(level, 5, position, time);
#endif
    return velocity;
}
