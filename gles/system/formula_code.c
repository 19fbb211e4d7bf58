#include "gles/system/formula_code.h"

#include "gles/scene/sound.h"
#include "shaders/choices.h"

#include <stdio.h>

bool formula_shares(const struct formula_use *use, int term)
{
    return !(use->formula->terms[term].depends & (ON_PARTICLE | (use->own_time ? ON_TIME : 0)));
}

bool formula_reads_row(const struct formula_use *use, int term)
{
    return formula_shares(use, use->formula->terms[term].operands[0]);
}

static void place_if_shared(struct formula_use *use, int term, int *next)
{
    if (use->places[term] < 0 && formula_shares(use, term) && !use->formula->terms[term].fixed)
        use->places[term] = (*next)++;
}

int formula_plan(struct formula_use *use, int first)
{
    const struct formula *formula = use->formula;
    int next = first;
    for (int i = 0; i < formula->count; i++) {
        const struct term *term = &formula->terms[i];
        use->places[i] = -1;
        if (formula_shares(use, i))
            continue;
        for (int j = 0; j < operation_operands(term->operation); j++)
            place_if_shared(use, term->operands[j], &next);
        if (term->signal) {
            use->places[i] = next;
            next += formula_reads_row(use, i) ? term->signal->width : SIGNAL_NUMBERS;
        }
    }
    for (int i = 0; i < 4; i++)
        place_if_shared(use, formula->results[i], &next);
    use->open_shift = use->both_ends ? next - first : 0;
    next += use->open_shift;
    use->scale_place = use->scale != 1 || use->which == VALUE_LIFE ? next++ : -1;
    return next;
}

static void write_number(FILE *text, int place)
{
    fprintf(text, "formula_numbers[%d].%c", place / 4, "xyzw"[place % 4]);
}

static void write_input(FILE *text, int level, enum input input)
{
    static const char *const numbers[] = {
        [INPUT_LIFE] = "life", [INPUT_AGE] = "age", [INPUT_PROGRESS] = "progress"};
    static const char *const vectors[] = {"home", "position", "velocity", "picture"};
    int part = (int)input - INPUT_HOME;
    if (input == INPUT_TIME)
        fputs("tame(who.born)", text);
    else if (input == INPUT_INDEX)
        fputs("float(who.id)", text);
    else if (part < 0)
        fprintf(text, "tame(known[%d].%s)", level, numbers[input]);
    else
        fprintf(text, "tame(known[%d].%s.%c)", level, vectors[part / 3], "xyz"[part % 3]);
}

static void write_operand(FILE *text, const struct formula_use *use, int index)
{
    const struct term *term = &use->formula->terms[index];
    if (!formula_shares(use, index)) {
        fprintf(text, "t%d", index);
    } else if (term->fixed) {
        fprintf(text, "%.8e", (double)(float)term->number);
    } else if (use->both_ends && term->depends & ON_TIME) {
        fputs("(formula_opening ? ", text);
        write_number(text, use->places[index] + use->open_shift);
        fputs(" : ", text);
        write_number(text, use->places[index]);
        fputs(")", text);
    } else {
        write_number(text, use->places[index]);
    }
}

static void write_call(FILE *text, const struct formula_use *use, int index)
{
#define NAME(NAME, name, count) #name,
    static const char *const names[] = {OPERATIONS(NAME)};
    const struct term *term = &use->formula->terms[index];
    enum operation operation = term->operation;
    bool from_row = term->signal && formula_reads_row(use, index);
    fprintf(text, "formula_%s(", from_row ? "spectrum" : names[operation]);
    for (int i = from_row; i < operation_operands(operation); i++) {
        fputs(i > from_row ? ", " : "", text);
        write_operand(text, use, term->operands[i]);
    }
    if (operation == OP_RANDOM || operation == OP_CURL || operation == OP_COMPONENT)
        fprintf(text, ", %d", term->index);
    if (operation == OP_RANDOM)
        fputs(", who.key", text);
    if (operation == OP_NOISE || operation == OP_CURL)
        fputs(", formula_seed.x", text);
    if (term->signal)
        fprintf(text, ", formula_opening ? %d : %d", use->places[index] + use->open_shift,
                use->places[index]);
    fputs(")", text);
}

static void write_use(FILE *text, const struct formula_use *use)
{
    const struct formula *formula = use->formula;
    fprintf(text, "    if (level == %d) {\n", use->level);
    for (int i = 0; i < formula->count; i++) {
        const struct term *term = &formula->terms[i];
        if (formula_shares(use, i))
            continue;
        fprintf(text, "        precise %s t%d = ", term->operation == OP_CURL ? "vec3" : "float",
                i);
        if (term->operation == OP_INPUT)
            write_input(text, use->level, term->index);
        else
            write_call(text, use, i);
        fputs(";\n", text);
    }
    for (int i = 0; i < 4; i++) {
        fputs(i ? ", " : "        result = vec4(", text);
        write_operand(text, use, formula->results[i]);
    }
    fputs(use->scale_place >= 0 ? ") * " : ")", text);
    if (use->scale_place >= 0)
        write_number(text, use->scale_place);
    fputs(";\n    }\n", text);
}

// A bit for each level at which the value has a formula.
static int levels_of(const struct formula_use *uses, int count, int which)
{
    int levels = 0;
    for (int i = 0; i < count; i++)
        levels |= (uses[i].which == which) << uses[i].level;
    return levels;
}

// Macros choose the function, so that a compiler drops the others before it inlines any.
char *formula_code(const struct formula_use *uses, int count, int number_count)
{
    char *whole = NULL;
    size_t length = 0;
    FILE *text = open_memstream(&whole, &length);
    if (!text)
        return NULL;
    fprintf(text,
            "#define FORMULA_VECTORS %d\n#include \"hearing.glsl\"\n#include \"noise.glsl\"\n",
            number_count / 4 + 1);
    for (int which = 0; which < VALUE_COUNT; which++) {
        if (!levels_of(uses, count, which))
            continue;
        fprintf(text, "vec4 formula_%d(int level, subject who)\n{\n", which);
        fputs("    precise vec4 result = vec4(0.0);\n", text);
        for (int i = 0; i < count; i++) {
            if (uses[i].which == which)
                write_use(text, &uses[i]);
        }
        fputs("    return result;\n}\n", text);
    }
    fputs("#define FORMED(level, which) ((((", text);
    for (int which = 0; which < VALUE_COUNT; which++) {
        if (levels_of(uses, count, which))
            fprintf(text, "(which) == %d ? %d : ", which, levels_of(uses, count, which));
    }
    fputs("0) >> (level)) & 1) != 0)\n#define formula(level, which, who) (", text);
    for (int which = 0; which < VALUE_COUNT; which++) {
        if (levels_of(uses, count, which))
            fprintf(text, "(which) == %d ? formula_%d(level, who) : ", which, which);
    }
    fputs("vec4(0.0))\n", text);
    fclose(text);
    return whole;
}
