// A swirling velocity field. Its potential is a sum of plane waves, so its curl is a sum of waves
// that each push across their own direction, and nothing piles up or thins out.
#include "values.glsl"

// Written out, so that every index is a constant.
#define EACH_OCTAVE(action) action(0) action(1) action(2) action(3) action(4) action(5)

// Each source's turbulence, or a morph's curl, is the field of its level. The flows come after.
#if STEPPING
#include "steps.glsl"
#define FIELDS (2 * DEPTH)
#define GIVEN(part)                                                                                \
    (field < DEPTH ? layer.sources[field % DEPTH].waves[i].part                                    \
                   : steps.sources[field % DEPTH].waves[i].part)
#else
#define FIELDS DEPTH
#define GIVEN(part) layer.sources[field].waves[i].part
#endif

#define ANY_FIELD_HAS(octave) any(greaterThan(max(OCTAVES, FLOWS), ivec4(octave)))

int curl_octaves(int field)
{
    return field < DEPTH ? OCTAVES[field % DEPTH] : FLOWS[field % DEPTH];
}

// llvmpipe reads a uniform lane by lane wherever it is under a condition or in a loop, which would
// be half of a step's cost. So there the waves are copied first. Even then it branches on each
// word's bounds, and takes long to compile so many branches. Shared memory has none, and a pass
// whose every thread gets to curl_start goes that way by defining WHOLE_GROUPS.
#if CURL && SOFTWARE
precise wave_block waves[FIELDS * WAVE_COUNT];
#define WAVE(part) waves[field * WAVE_COUNT + i].part

#ifdef WHOLE_GROUPS
shared vec4 shared_waves[FIELDS * GROUP_SIZE];

void curl_share(int field)
{
    int thread = int(gl_LocalInvocationIndex), i = min(thread >> 1, WAVE_COUNT - 1);
    if (curl_octaves(field) > 0)
        shared_waves[field * GROUP_SIZE + thread] = (thread & 1) == 0
                                                        ? vec4(GIVEN(number), GIVEN(phase))
                                                        : vec4(GIVEN(amplitude), GIVEN(rate));
}

wave_block curl_wave(int field, int i)
{
    precise vec4 first = shared_waves[field * GROUP_SIZE + 2 * i];
    precise vec4 second = shared_waves[field * GROUP_SIZE + 2 * i + 1];
    return wave_block(first.xyz, first.w, second.xyz, second.w);
}
#else
// Adding zero keeps the compiler from moving each read back to its use.
wave_block curl_wave(int field, int i)
{
    precise wave_block wave = wave_block(GIVEN(number) + 0.0, GIVEN(phase) + 0.0,
                                         GIVEN(amplitude) + 0.0, GIVEN(rate) + 0.0);
    return wave;
}
#endif

void curl_copy_octave(int field, int octave)
{
    for (int i = WAVES_IN_OCTAVE * octave; i < WAVES_IN_OCTAVE * (octave + 1); i++)
        waves[field * WAVE_COUNT + i] = curl_wave(field, i);
}

void curl_copy(int field)
{
#define COPY(octave)                                                                               \
    if (ANY_FIELD_HAS(octave))                                                                     \
        if (curl_octaves(field) > octave)                                                          \
            curl_copy_octave(field, octave);
    EACH_OCTAVE(COPY)
}

void curl_copy_level(int level)
{
    curl_copy(level);
#if STEPPING
    curl_copy(DEPTH + level);
#endif
}
#else
#define WAVE(part) GIVEN(part)
#endif

// To be called before any branch.
void curl_start()
{
#if CURL && SOFTWARE
#ifdef WHOLE_GROUPS
    for (int field = 0; field < FIELDS; field++)
        curl_share(field);
    barrier();
#endif
    curl_copy_level(0);
#if DEPTH > 1
    curl_copy_level(1);
#endif
#if DEPTH > 2
    curl_copy_level(2);
#endif
#if DEPTH > 3
    curl_copy_level(3);
#endif
#endif
}

vec3 curl_octave(int field, int octave, vec3 position, float time)
{
    precise vec3 velocity = vec3(0.0);
    for (int i = WAVES_IN_OCTAVE * octave; i < WAVES_IN_OCTAVE * (octave + 1); i++) {
        precise float phase = WAVE(phase) + WAVE(rate) * time + inner(WAVE(number), position);
        // A polynomial that is nearly a sine, and as smooth as the flow needs.
        precise float t = phase - floor(phase) - 0.5;
        precise float s = t * t;
        velocity += WAVE(amplitude) * (t * (0.25 - s) * (0.58333333 - s));
    }
    return velocity;
}

// The time is in seconds from the moment for which the waves' phases were set.
vec3 curl(int field, vec3 position, float time)
{
    precise vec3 velocity = vec3(0.0);
#if CURL
#define ADD(octave)                                                                                \
    if (ANY_FIELD_HAS(octave))                                                                     \
        if (curl_octaves(field) > octave)                                                          \
            velocity += curl_octave(field, octave, position, time);
    EACH_OCTAVE(ADD)
#endif
    return velocity;
}
