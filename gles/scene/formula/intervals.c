// Bounds a formula by interval arithmetic.
#include "gles/scene/formula/formula.h"

#include "gles/base/maths.h"

#include <math.h>
#include <stddef.h>

// A formula in which the index appears twice has tighter bounds over each piece than over all.
enum { PIECES = 64 };

struct interval {
    double low, high;
};

static const struct interval ANY = {-FORMULA_HUGE, FORMULA_HUGE}, SHARE = {0, 1};

static struct interval joined(struct interval a, struct interval b)
{
    return (struct interval){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static bool holds_zero(struct interval a)
{
    return a.low <= 0 && a.high >= 0;
}

// For an operation that only rises or only falls with each operand.
static struct interval at_corners(enum operation operation, struct interval a, struct interval b)
{
    const struct term term = {operation, .operands = {0, 1, 0}};
    const struct formula formula = {&term, .count = 1};
    struct interval result = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const double operands[] = {i & 1 ? a.high : a.low, i & 2 ? b.high : b.low};
        double value = term_evaluate(&formula, 0, operands, NULL);
        result = joined(result, (struct interval){value, value});
    }
    return result;
}

static struct interval absolute(struct interval a)
{
    struct interval ends = at_corners(OP_ABS, a, a);
    return (struct interval){holds_zero(a) ? 0 : ends.low, ends.high};
}

static struct interval sine(struct interval a)
{
    struct interval ends = at_corners(OP_SINE, a, a);
    bool trough = floor(a.high + 0.25) >= a.low + 0.25,
         crest = floor(a.high - 0.25) >= a.low - 0.25;
    return (struct interval){trough ? -1 : ends.low, crest ? 1 : ends.high};
}

static struct interval power(struct interval a, struct interval b)
{
    if (a.low <= 0 && b.low < 0)
        return ANY;
    struct interval size = at_corners(OP_POWER, absolute(a), b);
    return a.low >= 0 ? size : (struct interval){-size.high, size.high};
}

static struct interval operate(const struct term *term, const struct interval *known)
{
    int count = operation_operands(term->operation);
    struct interval a = count > 0 ? known[term->operands[0]] : ANY;
    struct interval b = count > 1 ? known[term->operands[1]] : a;
    switch (term->operation) {
    case OP_CONSTANT:
        return (struct interval){term->number, term->number};
    case OP_MULTIPLY:
        if (term->operands[0] == term->operands[1])
            a = b = absolute(a);
        return at_corners(OP_MULTIPLY, a, b);
    case OP_INVERT:
    case OP_DIVIDE:
        return holds_zero(b) ? ANY : at_corners(term->operation, a, b);
    case OP_REMAINDER:
        return joined(b, (struct interval){0, 0});
    case OP_POWER:
        return power(a, b);
    case OP_ABS:
        return absolute(a);
    case OP_EQUAL:
        return SHARE;
    case OP_SELECT:
        return !holds_zero(a)    ? b
               : a.low == a.high ? known[term->operands[2]]
                                 : joined(b, known[term->operands[2]]);
    case OP_SINE:
        return sine(a);
    case OP_ANGLE:
        return (struct interval){-0.5, 0.5};
    case OP_LOG2:
        return a.low > 0 ? at_corners(OP_LOG2, a, a)
                         : (struct interval){-60, maths_log2(fmax(a.high, 1))};
    case OP_RANDOM:
        return (struct interval){0, 1 - 0x1p-24};
    case OP_NOISE:
        return (struct interval){-1, 1};
    case OP_INPUT:
    case OP_CURL:
    case OP_COMPONENT:
    case OP_SOUND:
        return ANY;
    default:
        return at_corners(term->operation, a, b);
    }
}

static struct interval input_interval(enum input input, double count, struct interval indices)
{
    if (count > 0 && input == INPUT_COUNT)
        return (struct interval){count, count};
    if (count > 0 && input == INPUT_INDEX)
        return indices;
    return input == INPUT_PROGRESS || input >= INPUT_PICTURE ? SHARE : ANY;
}

void formula_bound(const struct formula *formula, double count, double low[4], double high[4])
{
    struct interval known[FORMULA_MAX_TERMS];
    int pieces = (int)fmin(fmax(count, 1), PIECES);
    for (int piece = 0; piece < pieces; piece++) {
        struct interval indices = {floor(count * piece / pieces),
                                   floor(count * (piece + 1) / pieces) - 1};
        for (int i = 0; i < formula->count; i++) {
            const struct term *term = &formula->terms[i];
            known[i] = term->operation == OP_INPUT ? input_interval(term->index, count, indices)
                                                   : operate(term, known);
        }
        for (int i = 0; i < 4; i++) {
            struct interval result = known[formula->results[i]];
            low[i] = piece ? fmin(low[i], result.low) : result.low;
            high[i] = piece ? fmax(high[i], result.high) : result.high;
        }
    }
}
