// Collects a formula's terms. Constants are worked out at once, and no term is made twice.
#pragma once

#include "cli/preset/arena.h"
#include "gles/scene/formula/formula.h"

// A number, or a vector of 2 to 4, as a term for each component.
struct operand {
    int width;
    int terms[4];
};

struct builder {
    struct formula formula;
    struct term terms[FORMULA_MAX_TERMS];
    double values[FORMULA_MAX_TERMS]; // of the constants
    uint16_t buckets[4096];           // one more than a term's place, by its hash
    int cost;                         // above FORMULA_MAX_TERMS, nothing more is added
};

// Noise counts as this many terms.
enum { NOISE_COST = 40 };

void builder_start(struct builder *builder, uint32_t seed);

// Adds to the term's `depends` those of its operands, and returns its place.
int builder_add(struct builder *builder, struct term term);

// A preset's own constants are never merged, so the terms are the same whatever their values are.
struct operand builder_constant(struct builder *builder, double number, bool fixed);

// A number stands for every component. A missing z is 0, and a missing alpha 1.
int builder_component(struct builder *builder, struct operand operand, int component);

// Operates on each component in turn. A divisor is inverted here.
struct operand builder_apply(struct builder *builder, enum operation operation,
                             const struct operand *operands);

// Keeps just the terms that the results need.
struct formula *builder_finish(struct builder *builder, const int results[4], struct arena *arena);

// How much of the limit a finished formula takes.
int formula_cost(const struct formula *formula);
