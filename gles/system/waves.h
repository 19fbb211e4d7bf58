// The plane waves whose sum is a curl field; see shaders/particle/curl.glsl.
#pragma once

#include "gles/scene/scene.h"
#include "shaders/layout.h"

// Sets the field as it is at a time in seconds. With a period above zero it repeats in that time.
void waves_fill(wave_block waves[WAVE_COUNT], const struct curl *curl, uint32_t seed, double time,
                double period);

// Makes a field move at a velocity, or in a period at the nearest that repeats.
void waves_drift(wave_block waves[WAVE_COUNT], const double velocity[3], double period);
