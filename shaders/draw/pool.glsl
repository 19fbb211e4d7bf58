// On NVIDIA, the atomics of neighbouring threads to neighbouring words travel as one. So each
// thread hands its dabs to the group, whose threads then add one word each. Every thread of the
// group must make every call but those that hand something in.
#include "canvas.glsl"

const uint POOL_DABS = 2u; // from each thread in a lap; 1 and 4 are slower on an H100
const uint DAB_WORDS = AVERAGES ? 6u : 5u;
const uint PIXEL_WORD = 4u, COVER_WORD = 5u;
// An odd stride spreads the threads over the banks of shared memory.
const uint THREAD_WORDS = POOL_DABS * DAB_WORDS | 1u;

shared uint pool[uint(GROUP_SIZE) * THREAD_WORDS];
shared uint unfinished_lap;

void pool_hand(uint which, uint pixel, dab d)
{
    uint start = gl_LocalInvocationIndex * THREAD_WORDS + which * DAB_WORDS;
    for (uint channel = 0u; channel < 4u; channel++)
        pool[start + channel] = d.amounts[channel];
    pool[start + PIXEL_WORD] = pixel;
#if AVERAGES
    pool[start + COVER_WORD] = d.cover;
#endif
}

void pool_start()
{
#if VEIL
    pool_hand(0u, 0u, dab(uvec4(0u), 0u));
#endif
    unfinished_lap = 0u;
    barrier();
}

// Where a dab is in the pool, when each thread has handed in `each`.
uint dab_start(uint number, uint each)
{
    return number / each * THREAD_WORDS + number % each * DAB_WORDS;
}

// Adds as many dabs as the group has threads. The veil's cells have no cover, and never carry.
void add_dabs(uint first, uint each, bool are_pixels)
{
    uint thread = gl_LocalInvocationIndex, channel = thread & 3u;
    uvec4 pixels, amounts, before = uvec4(0u);
    for (uint i = 0u; i < 4u; i++) {
        uint start = dab_start(first + (i * uint(GROUP_SIZE) + thread) / 4u, each);
        pixels[i] = pool[start + PIXEL_WORD];
        amounts[i] = pool[start + channel];
    }
    // All four are on their way before the first answer is needed.
    for (uint i = 0u; i < 4u; i++) {
        if (amounts[i] != 0u)
            before[i] = atomicAdd(sums[4u * pixels[i] + channel], amounts[i]);
    }
#if AVERAGES
    uint start = dab_start(first + thread, each);
    uint pixel = pool[start + PIXEL_WORD], cover = pool[start + COVER_WORD];
    if (are_pixels && cover != 0u && atomicAdd(planes[pixel], cover) > ~cover)
        canvas_carry(pixel, 16u);
#endif
    bvec4 wrapped = greaterThan(before, ~amounts);
    if (are_pixels && any(wrapped)) {
        for (uint i = 0u; i < 4u; i++)
            canvas_carry(pixels[i], uint(wrapped[i]) << channel);
    }
}

void pool_hand_veil(vec2 position, vec4 paint)
{
    dab d;
    uint cell = veil_dab(position, paint, d);
    if (cell != 0u)
        pool_hand(0u, cell, d);
}

void pool_add_veil()
{
#if VEIL
    barrier();
    add_dabs(0u, 1u, false);
    barrier();
#endif
}

// Adds all that was handed in. Laps count from 1. True if any thread has more.
bool pool_add(uint lap, bool has_more)
{
    if (has_more)
        unfinished_lap = lap;
    barrier();
    for (uint i = 0u; i < POOL_DABS; i++)
        add_dabs(i * uint(GROUP_SIZE), POOL_DABS, true);
    bool goes_on = unfinished_lap == lap;
    if (goes_on)
        barrier();
    return goes_on;
}
