#include "cli/preset/formula/builder.h"

#include "gles/base/maths.h"
#include "gles/scene/sound.h"

#include <glib.h>
#include <string.h>

void builder_start(struct builder *builder, uint32_t seed)
{
    builder->formula = (struct formula){builder->terms, .seed = seed};
    builder->cost = 0;
    memset(builder->buckets, 0, sizeof builder->buckets);
}

static int term_cost(const struct term *term)
{
    if (term->signal)
        return term->signal->width > 1 ? SPECTRUM_BANDS : SIGNAL_NUMBERS;
    return term->operation == OP_NOISE || term->operation == OP_CURL ? NOISE_COST : 1;
}

static bool terms_equal(const struct term *a, const struct term *b)
{
    return a->operation == b->operation && a->index == b->index && a->number == b->number &&
           a->signal == b->signal && memcmp(a->operands, b->operands, sizeof a->operands) == 0;
}

// The bucket that holds the term, or the empty one where it would go.
static uint16_t *find_bucket(struct builder *builder, const struct term *term)
{
    uint32_t hash = maths_hash(term->operation + 64 * term->index) + g_double_hash(&term->number);
    for (int i = 0; i < TERM_MAX_OPERANDS; i++)
        hash = maths_hash(hash + term->operands[i]);
    for (;; hash++) {
        uint16_t *bucket = &builder->buckets[hash % G_N_ELEMENTS(builder->buckets)];
        if (!*bucket || terms_equal(&builder->terms[*bucket - 1], term))
            return bucket;
    }
}

int builder_add(struct builder *builder, struct term term)
{
    int count = operation_operands(term.operation);
    bool fixed = count > 0 ? term.operation < OP_RANDOM : term.fixed;
    for (int i = 0; i < count; i++) {
        term.depends |= builder->terms[term.operands[i]].depends;
        fixed = fixed && builder->terms[term.operands[i]].fixed;
    }
    uint16_t *bucket =
        term.operation != OP_CONSTANT || term.fixed ? find_bucket(builder, &term) : NULL;
    if (bucket && *bucket)
        return *bucket - 1;
    builder->cost += term_cost(&term);
    if (builder->cost > FORMULA_MAX_TERMS)
        return 0;

    int place = builder->formula.count++;
    term.fixed = fixed;
    builder->terms[place] = term;
    if (!term.depends)
        builder->values[place] = term_evaluate(&builder->formula, place, builder->values, NULL);
    if (bucket)
        *bucket = (uint16_t)(place + 1);
    return place;
}

struct operand builder_constant(struct builder *builder, double number, bool fixed)
{
    struct term term = {OP_CONSTANT, .fixed = fixed, .number = number};
    return (struct operand){1, {builder_add(builder, term)}};
}

int builder_component(struct builder *builder, struct operand operand, int component)
{
    if (operand.width == 1)
        return operand.terms[0];
    return component < operand.width ? operand.terms[component]
                                     : builder_constant(builder, component == 3, true).terms[0];
}

struct operand builder_apply(struct builder *builder, enum operation operation,
                             const struct operand *operands)
{
    bool divides = operation == OP_DIVIDE || operation == OP_REMAINDER;
    int count = operation_operands(operation) - divides;
    struct operand result = {.width = 1};
    for (int i = 0; i < count; i++)
        result.width = MAX(result.width, operands[i].width);
    for (int component = 0; component < result.width; component++) {
        struct term term = {.operation = operation};
        for (int i = 0; i < count; i++)
            term.operands[i] = builder_component(builder, operands[i], component);
        if (divides)
            term.operands[2] =
                builder_add(builder, (struct term){OP_INVERT, .operands = {term.operands[1]}});
        result.terms[component] = builder_add(builder, term);
    }
    return result;
}

// What depends on nothing becomes a plain constant, and needs no operands.
static struct term folded(const struct builder *builder, int place)
{
    const struct term *term = &builder->terms[place];
    if (term->depends)
        return *term;
    return (struct term){OP_CONSTANT, .fixed = term->fixed, .number = builder->values[place]};
}

struct formula *builder_finish(struct builder *builder, const int results[4], struct arena *arena)
{
    int count = builder->formula.count, kept = 0;
    g_autofree bool *needed = g_new0(bool, count);
    g_autofree int *moved = g_new0(int, count);
    for (int i = 0; i < 4; i++)
        needed[results[i]] = true;
    for (int place = count - 1; place >= 0; place--) {
        struct term term = folded(builder, place);
        for (int i = 0; needed[place] && i < operation_operands(term.operation); i++)
            needed[term.operands[i]] = true;
        kept += needed[place];
    }

    struct term *terms = arena_allocate(arena, kept * sizeof *terms);
    struct formula *formula = arena_allocate(arena, sizeof *formula);
    *formula = (struct formula){terms, .seed = builder->formula.seed};
    for (int place = 0; place < count; place++) {
        if (!needed[place])
            continue;
        struct term term = folded(builder, place);
        for (int i = 0; i < operation_operands(term.operation); i++)
            term.operands[i] = moved[term.operands[i]];
        moved[place] = formula->count;
        terms[formula->count++] = term;
        formula->depends |= term.depends;
    }
    for (int i = 0; i < 4; i++)
        formula->results[i] = moved[results[i]];
    return formula;
}

int formula_cost(const struct formula *formula)
{
    int cost = 0;
    for (int i = 0; i < formula->count; i++)
        cost += term_cost(&formula->terms[i]);
    return cost;
}
