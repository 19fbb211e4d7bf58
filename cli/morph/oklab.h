// The colour space in which cells are matched.
#pragma once

#include <stdint.h>

// Newton's method from a third of the exponent, since libm's result may vary with the CPU.
static inline float cube_root(float x)
{
    union {
        float value;
        uint32_t bits;
    } root = {x};
    root.bits = root.bits / 3 + 0x2a555555;
    for (int i = 0; i < 2; i++)
        root.value = (2 * root.value + x / (root.value * root.value)) * (1.0F / 3);
    return root.value;
}

// Björn Ottosson's OKLab, from linear sRGB.
static inline void oklab(float red, float green, float blue, float lab[3])
{
    const float least = 1e-12F;
    float l = cube_root(0.41222147F * red + 0.53633254F * green + 0.05144599F * blue + least);
    float m = cube_root(0.21190350F * red + 0.68069955F * green + 0.10739696F * blue + least);
    float s = cube_root(0.08830246F * red + 0.28171884F * green + 0.62997870F * blue + least);
    lab[0] = 0.21045426F * l + 0.79361779F * m - 0.00407205F * s;
    lab[1] = 1.97799850F * l - 2.42859221F * m + 0.45059371F * s;
    lab[2] = 0.02590404F * l + 0.78277177F * m - 0.80867577F * s;
}
