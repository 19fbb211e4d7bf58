// A formula, as a list of operations on single numbers, each of which uses only earlier ones.
// Vectors, names and most functions are gone by now: cli/preset/formula/ writes them out.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct signal;

enum {
    TERM_MAX_OPERANDS = 5,
    FORMULA_MAX_TERMS = 2000,
    // Each term that a layer's particles read may be a uniform. A sound is a row of them, or else
    // this many that say where its table is.
    LAYER_MAX_TERMS = 4000,
    SIGNAL_NUMBERS = 6,
};

// Every result is held within the first, and is zero if it is nearer to that than the second. So a
// product of two is neither infinite nor subnormal, even as a float.
#define FORMULA_HUGE 1e18
#define FORMULA_TINY 1e-18

// Each has its number of operands, and is the function formula_NAME in shaders/formula/. Angles are
// in turns. Stored digests rest on the order.
#define OPERATIONS(X)                                                                              \
    X(CONSTANT, constant, 0)                                                                       \
    X(INPUT, input, 0)                                                                             \
    X(ADD, add, 2)                                                                                 \
    X(SUBTRACT, subtract, 2)                                                                       \
    X(MULTIPLY, multiply, 2)                                                                       \
    X(INVERT, invert, 1)                                                                           \
    X(DIVIDE, divide, 3) /* the last is the divisor inverted, which may be the same for all */     \
    X(REMAINDER, remainder, 3) /* likewise */                                                      \
    X(POWER, power, 2)                                                                             \
    X(ABS, abs, 1)                                                                                 \
    X(FLOOR, floor, 1)                                                                             \
    X(MIN, min, 2)                                                                                 \
    X(MAX, max, 2)                                                                                 \
    X(LESS, less, 2)                                                                               \
    X(EQUAL, equal, 2)                                                                             \
    X(SELECT, select, 3)                                                                           \
    X(ROOT, root, 1)                                                                               \
    X(SINE, sine, 1)                                                                               \
    X(ANGLE, angle, 2) /* of the point y, x */                                                     \
    X(EXP2, exp2, 1)                                                                               \
    X(LOG2, log2, 1)                                                                               \
    X(RANDOM, random, 1)       /* from the stream `index`, and the particle's key or the seed */   \
    X(NOISE, noise, 5)         /* x, y, z, t, and t's period or 0 */                               \
    X(CURL, curl, 5)           /* likewise; a vector, in the xy plane if `index` is 1 */           \
    X(COMPONENT, component, 1) /* the one at `index`, of a curl */                                 \
    X(SOUND, sound, 2)         /* at a time on the scene's clock, and a place across the row */

#define ENUMERATOR(NAME, name, count) OP_##NAME,
enum operation { OPERATIONS(ENUMERATOR) };
#undef ENUMERATOR

// Stored digests rest on this order too.
enum input {
    INPUT_TIME,     // on the keyframes' clock
    INPUT_DURATION, // as written
    INPUT_LENGTH,   // of the whole frames
    INPUT_DELAY,
    INPUT_COUNT,
    INPUT_INDEX,
    INPUT_LIFE,
    INPUT_AGE,
    INPUT_PROGRESS,
    INPUT_HOME,
    INPUT_P = INPUT_HOME + 3,
    INPUT_V = INPUT_P + 3,
    INPUT_PICTURE = INPUT_V + 3,
    INPUT_END = INPUT_PICTURE + 3,
};

// What a term depends on, as bits.
enum {
    ON_CLIP = 1 << 0, // what is settled only after the formula is read
    ON_TIME = 1 << 1,
    ON_COUNT = 1 << 2,
    ON_SLOT = 1 << 3, // the index, or random draws
    ON_LIFE = 1 << 4,
    ON_HOME = 1 << 5,
    ON_FLIGHT = 1 << 6, // age, progress and position
    ON_VELOCITY = 1 << 7,
    ON_PICTURE = 1 << 8,
    ON_PARTICLE = ON_SLOT | ON_LIFE | ON_HOME | ON_FLIGHT | ON_VELOCITY | ON_PICTURE,
};

struct term {
    enum operation operation;
    int operands[TERM_MAX_OPERANDS];
    int index; // an enum input, or as the operation says
    int depends;
    bool fixed; // a constant that is the language's own, which no preset can change
    double number;
    const struct signal *signal;
};

struct formula {
    const struct term *terms;
    int count;
    int results[4]; // as the parts of a value_entry, within the key's range
    int depends;
    uint32_t seed; // the scene's
};

struct formula_inputs {
    double numbers[INPUT_END];
    uint32_t key; // of a particle's life
};

int operation_operands(enum operation operation);

// One term's value, given those of the terms before it. `inputs` may be NULL if it depends on none.
double term_evaluate(const struct formula *formula, int term, const double *values,
                     const struct formula_inputs *inputs);

// Fills in the value of every term.
void formula_evaluate(const struct formula *formula, const struct formula_inputs *inputs,
                      double values[FORMULA_MAX_TERMS]);

// Bounds on each result, which hold but may be loose. `count` is the layer's, or 0 if unknown.
void formula_bound(const struct formula *formula, double count, double low[4], double high[4]);

// Whether it has to be worked out for each particle.
static inline bool formula_is_drawn(const struct formula *formula)
{
    return formula->depends & (ON_PARTICLE | ON_COUNT);
}
