// Works formulas out in double precision. shaders/formula/operations.glsl does the same in floats.
#include "gles/scene/formula/formula.h"

#include "gles/base/maths.h"
#include "gles/scene/formula/simplex.h"
#include "gles/scene/sound.h"

#include <math.h>
#include <string.h>

int operation_operands(enum operation operation)
{
#define COUNT(NAME, name, count) count,
    static const int counts[] = {OPERATIONS(COUNT)};
    return counts[operation];
}

static double tame(double x)
{
    return fabs(x) < FORMULA_TINY ? 0 : fmin(fmax(x, -FORMULA_HUGE), FORMULA_HUGE);
}

// A quotient that only rounding keeps from being whole is whole, so that 0.3 / 0.1 is 3.
static double divide(double a, double b)
{
    if (b == 0)
        return 0;
    double quotient = a / b, whole = floor(quotient + 0.5);
    return fabs(quotient - whole) <= 0x1p-51 * fabs(whole) ? whole : quotient;
}

static double remainder_of(double a, double b)
{
    double quotient = divide(a, b), whole = floor(quotient);
    return whole == quotient ? 0 : fmin(fmax(a - b * whole, fmin(b, 0)), fmax(b, 0));
}

static double bounded_exp2(double x)
{
    return maths_exp2(fmin(fmax(x, -61), 61));
}

static double power(double base, double exponent)
{
    bool whole = exponent == floor(exponent);
    if (base == 0 || (base < 0 && !whole))
        return exponent == 0;
    if (!whole || fabs(exponent) > 16) {
        double size = bounded_exp2(exponent * maths_log2(fabs(base)));
        return base < 0 && fmod(exponent, 2) != 0 ? -size : size;
    }
    double product = 1;
    for (int i = 0; i < (int)fabs(exponent); i++)
        product *= base;
    return exponent < 0 ? 1 / product : product;
}

static double angle(double y, double x)
{
    double small = fmin(fabs(x), fabs(y)), large = fmax(fabs(x), fabs(y));
    if (large == 0)
        return 0;
    bool past = small > 0.4142 * large; // a sixteenth of a turn
    double z = past ? (small - large) / (small + large) : small / large;
    double sum = 0;
    for (int n = 41; n > 0; n -= 2)
        sum = 1.0 / n - sum * z * z;
    double turns = z * sum / (2 * M_PI) + (past ? 0.125 : 0);
    turns = fabs(y) > fabs(x) ? 0.25 - turns : turns;
    turns = x < 0 ? 0.5 - turns : turns;
    return y < 0 ? -turns : turns;
}

static double random_share(uint32_t key, int stream, double k)
{
    float number = (float)k;
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    uint32_t salt = maths_hash(maths_hash(bits) + (uint32_t)(stream + 1) * 0x9e3779b9U);
    return (maths_hash(key + salt) >> 8) * 0x1p-24;
}

static struct simplex_place place_of(const struct formula *formula, const struct term *term,
                                     const double *values)
{
    const int *at = term->operands;
    return (struct simplex_place){
        {values[at[0]], values[at[1]], values[at[2]]}, values[at[3]], values[at[4]], formula->seed};
}

static double curl_component(const struct formula *formula, const struct term *term,
                             const double *values)
{
    const struct term *curl = &formula->terms[term->operands[0]];
    struct vector velocity = simplex_curl(place_of(formula, curl, values), curl->index);
    return term->index == 0 ? velocity.x : term->index == 1 ? velocity.y : velocity.z;
}

static double operate(const struct formula *formula, const struct term *term, const double *values,
                      const struct formula_inputs *inputs)
{
    int count = operation_operands(term->operation);
    double a = count > 0 ? values[term->operands[0]] : 0;
    double b = count > 1 ? values[term->operands[1]] : 0;
    switch (term->operation) {
    case OP_CONSTANT:
        return term->number;
    case OP_INPUT:
        return inputs->numbers[term->index];
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_INVERT:
        return a == 0 ? 0 : 1 / a;
    case OP_DIVIDE:
        return divide(a, b);
    case OP_REMAINDER:
        return remainder_of(a, b);
    case OP_POWER:
        return power(a, b);
    case OP_ABS:
        return fabs(a);
    case OP_FLOOR:
        return floor(a);
    case OP_MIN:
        return fmin(a, b);
    case OP_MAX:
        return fmax(a, b);
    case OP_LESS:
        return a < b;
    case OP_EQUAL:
        return a == b;
    case OP_SELECT:
        return a != 0 ? b : values[term->operands[2]];
    case OP_ROOT:
        return sqrt(fmax(a, 0));
    case OP_SINE:
        return maths_sin(360 * (a - floor(a + 0.5)));
    case OP_ANGLE:
        return angle(a, b);
    case OP_EXP2:
        return bounded_exp2(a);
    case OP_LOG2:
        return a > 0 ? maths_log2(a) : 0;
    case OP_RANDOM:
        return random_share(term->depends & ON_SLOT ? inputs->key : formula->seed, term->index, a);
    case OP_NOISE:
        return simplex_noise(place_of(formula, term, values));
    case OP_CURL:
        return 0; // each component works it out
    case OP_COMPONENT:
        return curl_component(formula, term, values);
    case OP_SOUND:
        return signal_read(term->signal, a, b);
    }
    return 0;
}

double term_evaluate(const struct formula *formula, int term, const double *values,
                     const struct formula_inputs *inputs)
{
    return tame(operate(formula, &formula->terms[term], values, inputs));
}

void formula_evaluate(const struct formula *formula, const struct formula_inputs *inputs,
                      double values[FORMULA_MAX_TERMS])
{
    for (int i = 0; i < formula->count; i++)
        values[i] = term_evaluate(formula, i, values, inputs);
}
