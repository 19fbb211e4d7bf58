// Functions that feed pixels. The C library's vary with the CPU; these use only IEEE arithmetic.
#pragma once

#include <stdint.h>

double maths_sin(double degrees);
double maths_cos(double degrees);
double maths_exp2(double x);
double maths_log2(double x); // x above 0

double srgb_to_linear(double encoded);
double srgb_from_linear(double linear);

// A bijection that mixes every bit into every other; the same as the shaders'.
uint32_t maths_hash(uint32_t x);
