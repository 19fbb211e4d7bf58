// Reads a formula for a key: what it may see, and how its result is made to fit.
#include "cli/preset/formula/parser.h"
#include "gles/scene/sound.h"

#include <math.h>
#include <string.h>

static int offered_by(const struct reader *reader, const struct key *key)
{
    enum { TIMED = ON_CLIP | ON_TIME, BORN = TIMED | ON_COUNT | ON_SLOT | ON_LIFE };
    if (key->vary == VARY_TIMED)
        return TIMED;
    // A morph keeps its simulation between frames, so what feeds that can't change with time.
    if (key->was_number)
        return ON_COUNT | ON_SLOT;
    if (key->vary == VARY_DRAWN || key->vary == VARY_BORN)
        return (BORN | key->sees) & ~key->blind;
    if (key->vary != VARY_LOOK && key->vary != VARY_STEP)
        return 0;
    return BORN | ON_HOME | ON_FLIGHT | key->sees | (reader->in_morph ? ON_PICTURE : 0);
}

// As for a number that is written out, what is nearer to zero than 1e-9 is zero.
static int held(struct builder *builder, int term, double least, double most)
{
    struct operand x = {1, {term}}, zero = builder_constant(builder, 0, true);
    struct operand size = builder_apply(builder, OP_ABS, &x);
    struct operand tiny = builder_apply(
        builder, OP_LESS, (struct operand[]){size, builder_constant(builder, 1e-9, true)});
    x = builder_apply(builder, OP_SELECT, (struct operand[]){tiny, zero, x});
    x = builder_apply(builder, OP_MAX,
                      (struct operand[]){x, builder_constant(builder, least, true)});
    x = builder_apply(builder, OP_MIN,
                      (struct operand[]){x, builder_constant(builder, most, true)});
    return x.terms[0];
}

// A number that stands for a vector is read again for each component if it wiggles, so that it
// doesn't just move along a diagonal.
static bool spread(struct parser *parser, const struct key *key, const struct node *node,
                   struct operand *operand)
{
    struct operand part = *operand;
    operand->width = key->fills ? key->fills : 3;
    for (int i = 1; i < operand->width; i++) {
        if (parser->wiggled && !key->fills) {
            parser->readings++;
            g_hash_table_remove_all(parser->known_lets);
            if (!parser_read_node(parser, node, parser->reader->lets, &part))
                return false;
        }
        operand->terms[i] = part.terms[0];
    }
    return true;
}

static bool read_results(struct parser *parser, const struct key *key, enum form form,
                         const struct node *node, int results[4])
{
    struct reader *reader = parser->reader;
    struct builder *builder = &parser->builder;
    struct operand operand;
    if (!parser_read_node(parser, node, reader->lets, &operand))
        return false;
    if (form == FORM_NUMBER && operand.width > 1)
        return reader_fail(
            reader, node,
            "this gives a vector, where a number belongs; take a part such as .x, or "
            "its length()");
    if (form == FORM_COLOR && operand.width == 2)
        return reader_fail(reader, node, "this gives two numbers; a colour is rgb() or hsv()");
    if (form == FORM_VECTOR && operand.width == 4)
        return reader_fail(reader, node, "this gives four numbers; a vector has two or three");

    if (form == FORM_VECTOR && operand.width == 1 && !spread(parser, key, node, &operand))
        return false;
    if (form == FORM_COLOR && operand.width == 1)
        operand = (struct operand){3, {operand.terms[0], operand.terms[0], operand.terms[0]}};
    for (int i = 0; i < 4; i++) {
        double absent = form == FORM_COLOR ? 1 : i == 2 ? key->flat_z : 0;
        results[i] = i >= operand.width   ? builder_constant(builder, absent, true).terms[0]
                     : form == FORM_COLOR ? held(builder, operand.terms[i], 0, 1)
                                          : held(builder, operand.terms[i], key->least, key->most);
    }
    return builder->cost <= FORMULA_MAX_TERMS ||
           reader_fail(reader, node, "a formula may have %d operations", FORMULA_MAX_TERMS);
}

// Gives a formula, or else NULL and the constant's parts.
static bool read_formula(struct reader *reader, const struct key *key, enum form form, int offered,
                         const struct node *node, struct formula **formula, double *parts)
{
    struct parser *parser = parser_create(reader, offered);
    int results[4] = {0}, depends = 0;
    bool read = read_results(parser, key, form, node, results);
    for (int i = 0; read && i < (form == FORM_NUMBER ? 1 : 4); i++) {
        depends |= parser->builder.terms[results[i]].depends;
        if (!depends)
            parts[i] = parser->builder.values[results[i]];
    }
    *formula = depends ? builder_finish(&parser->builder, results, reader->arena) : NULL;
    parser_destroy(parser);
    return read;
}

bool formula_read_constant(struct reader *reader, const struct key *key, enum form form,
                           const struct node *node, double *parts)
{
    struct formula *none = NULL;
    return read_formula(reader, key, form, 0, node, &none, parts);
}

const struct node *formula_spell_out(struct reader *reader, const struct key *key,
                                     const struct node *node, int places)
{
    double parts[4] = {0};
    if (!node_is_formula(node))
        return node;
    if (!formula_read_constant(reader, key, FORM_NUMBER, node, parts))
        return NULL;
    struct node *plain = node_create(reader->arena, NODE_TEXT, node->place);
    double number = places ? parts[0] : floor(parts[0] + 0.5);
    plain->text = arena_adopt(reader->arena, g_strdup_printf("%.*f", places, number));
    return plain;
}

bool formula_read_value(struct reader *reader, const struct key *key, const struct node *node,
                        struct value *value)
{
    struct formula *formula = NULL;
    struct value_entry *entry = arena_allocate(reader->arena, sizeof *entry);
    *value = (struct value){VALUE_RANGE, 1, .bias = 1, .entries = entry};
    if (!read_formula(reader, key, key->form, offered_by(reader, key), node, &formula, entry->low))
        return false;
    memcpy(entry->high, entry->low, sizeof entry->high);
    if (!formula)
        return true;

    value->kind = VALUE_FORMULA;
    value->formula = formula;
    formula_bound(formula, 0, entry->low, entry->high);
    if (formula->depends & (ON_CLIP | ON_TIME)) {
        value->timed = (int)reader->timed->len + 1;
        g_array_append_vals(reader->timed, &(struct timed_value){*value, reader->layer}, 1);
    }
    struct formula_site *site = arena_allocate(reader->arena, sizeof *site);
    *site = (struct formula_site){formula, key, node, reader->layer, reader->formulas};
    reader->formulas = site;
    return true;
}

void formula_describe(GString *facts, const struct formula *formula)
{
    g_string_append_printf(facts, "%u %d %d %d %d;", formula->seed, formula->results[0],
                           formula->results[1], formula->results[2], formula->results[3]);
    for (const struct term *term = formula->terms; term < formula->terms + formula->count; term++) {
        g_string_append_printf(facts, "%d %d %a %s", term->operation, term->index, term->number,
                               term->signal ? term->signal->name : "");
        for (int i = 0; i < operation_operands(term->operation); i++)
            g_string_append_printf(facts, " %d", term->operands[i]);
        g_string_append_c(facts, ';');
    }
}
