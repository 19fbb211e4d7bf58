#include "gles/system/waves.h"

#include "gles/base/vector.h"

// The root mean square of the shader's stand-in for a sine.
static const double WAVE_RMS = 0.017338549;

static double random_share(uint32_t seed, int index, uint32_t which)
{
    return maths_hash(maths_hash(seed + which) + (uint32_t)index * 0x9e3779b9U) * 0x1p-32;
}

// An octave's directions are a spiral over half of the sphere, turned at random, so that no way is
// favoured even with so few.
static struct vector wave_direction(uint32_t seed, int octave, int wave)
{
    double height = (wave + 0.5) / WAVES_IN_OCTAVE;
    struct vector direction = {sqrt(1 - height * height), 0, height};
    direction = vector_turned(direction, VECTOR_Z, wave * 137.5077);
    direction = vector_turned(direction, VECTOR_X, 360 * random_share(seed, octave, 0));
    return vector_turned(direction, VECTOR_Y, 360 * random_share(seed, octave, 1));
}

void waves_fill(wave_block waves[WAVE_COUNT], const struct curl *curl, uint32_t seed, double time,
                double period)
{
    double energy = 0;
    double speed = 1;
    for (int octave = 0; octave < curl->octaves; octave++) {
        energy += WAVES_IN_OCTAVE * speed * speed;
        speed *= curl->roughness;
    }

    speed = curl->strength / (WAVE_RMS * sqrt(energy));
    for (int i = 0; i < curl->octaves * WAVES_IN_OCTAVE; i++) {
        int octave = i / WAVES_IN_OCTAVE;
        int wave = i % WAVES_IN_OCTAVE;
        if (wave == 0 && octave > 0)
            speed *= curl->roughness;
        // A swirl is half a wave. Lengths fill the octave, so that the field never repeats.
        double finer = octave + (wave * 3 % WAVES_IN_OCTAVE + 0.5) / WAVES_IN_OCTAVE - 0.5;
        struct vector direction = wave_direction(seed, octave, wave);
        struct vector push = vector_unit(vector_cross(direction, VECTOR_Z), VECTOR_X);
        push = vector_turned(push, direction, 180 * curl->depth * (random_share(seed, i, 2) - 0.5));
        vector_store(waves[i].number,
                     vector_scaled(direction, maths_exp2(finer) / (2 * curl->size)));
        vector_store(waves[i].amplitude, vector_scaled(push, speed));

        // Small swirls change sooner.
        double rate = curl->evolve * maths_exp2(finer / 2) * (0.5 + random_share(seed, i, 3));
        if (period > 0 && rate != 0)
            rate = copysign(fmax(round(fabs(rate) * period), wave % 2), rate) / period;
        rate = random_share(seed, i, 4) < 0.5 ? rate : -rate;
        double phase = random_share(seed, i, 5) + rate * time;
        waves[i].rate = (float)rate;
        waves[i].phase = (float)(phase - floor(phase));
    }
}

void waves_drift(wave_block waves[WAVE_COUNT], const double velocity[3], double period)
{
    for (wave_block *wave = waves; wave < waves + WAVE_COUNT; wave++) {
        struct vector number = {wave->number[0], wave->number[1], wave->number[2]};
        double rate = wave->rate - vector_dot(number, vector_of(velocity));
        wave->rate = (float)(round(rate * period) / period);
    }
}
