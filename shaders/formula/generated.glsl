// Stands where a layer's formulas go, as gles/system/formula_code.c writes them. No device is given
// this text: it shows their form, and lets the shaders that use them be checked.
#define FORMULA_VECTORS 1
#include "hearing.glsl"
#include "noise.glsl"

// size: = 0.01 * age
vec4 formula_0(int level, subject who)
{
    precise vec4 result = vec4(0.0);
    if (level == 0) {
        precise float t1 = tame(known[0].age);
        precise float t2 = formula_multiply(formula_numbers[0].x, t1);
        result = vec4(t2, 0.0, 0.0, 0.0);
    }
    return result;
}

#define FORMED(level, which) ((which) == 0 && (level) == 0)
#define formula(level, which, who) ((which) == 0 ? formula_0(level, who) : vec4(0.0))
