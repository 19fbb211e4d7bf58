// A swirling velocity field. Its potential is a sum of plane waves, so its curl is a sum of waves
// that each push across their own direction, and nothing piles up or thins out.
#include "values.glsl"

// Written out, so that every index is a constant.
#define EACH_OCTAVE(action) action(0) action(1) action(2) action(3) action(4) action(5)

// llvmpipe reads a uniform lane by lane wherever it is under a condition or in a loop, which would
// be half of a step's cost. So there the waves are copied first.
#if CURL && SOFTWARE
precise wave_block waves[DEPTH * WAVE_COUNT];
#define WAVE(i) waves[level * WAVE_COUNT + (i)]

void curl_copy_octave(int level, int octave)
{
    // Adding zero keeps the compiler from moving each read back to its use.
    for (int i = WAVES_IN_OCTAVE * octave; i < WAVES_IN_OCTAVE * (octave + 1); i++)
        WAVE(i) = wave_block(SOURCE.waves[i].number + 0.0, SOURCE.waves[i].phase + 0.0,
                             SOURCE.waves[i].amplitude + 0.0, SOURCE.waves[i].rate + 0.0);
}

void curl_copy(int level)
{
#define COPY(octave)                                                                               \
    if (OCTAVES[level] > octave)                                                                   \
        curl_copy_octave(level, octave);
    EACH_OCTAVE(COPY)
}
#else
#define WAVE(i) SOURCE.waves[i]
#endif

// To be called before any branch.
void curl_start()
{
#if CURL && SOFTWARE
    curl_copy(0);
    if (DEPTH > 1)
        curl_copy(min(1, LAST));
    if (DEPTH > 2)
        curl_copy(min(2, LAST));
    if (DEPTH > 3)
        curl_copy(LAST);
#endif
}

vec3 curl_octave(int level, int octave, vec3 position, float time)
{
    precise vec3 velocity = vec3(0.0);
    for (int i = WAVES_IN_OCTAVE * octave; i < WAVES_IN_OCTAVE * (octave + 1); i++) {
        precise float phase = WAVE(i).phase + WAVE(i).rate * time + inner(WAVE(i).number, position);
        // A polynomial that is nearly a sine, and as smooth as the flow needs.
        precise float t = phase - floor(phase) - 0.5;
        precise float s = t * t;
        velocity += WAVE(i).amplitude * (t * (0.25 - s) * (0.58333333 - s));
    }
    return velocity;
}

// The time is in seconds from the moment for which the waves' phases were set.
vec3 curl(int level, vec3 position, float time)
{
    precise vec3 velocity = vec3(0.0);
#if CURL
#define ADD(octave)                                                                                \
    if (OCTAVES[level] > octave)                                                                   \
        velocity += curl_octave(level, octave, position, time);
    EACH_OCTAVE(ADD)
#endif
    return velocity;
}
