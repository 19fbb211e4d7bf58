// Reads a node as an operand: a formula, or what can be written without one.
#include "cli/base/parse.h"
#include "cli/preset/formula/parser.h"

#include <string.h>

struct parser *parser_create(struct reader *reader, int offered)
{
    struct parser *parser = g_new(struct parser, 1);
    memset(parser, 0, offsetof(struct parser, builder));
    parser->reader = reader;
    parser->offered = offered;
    parser->known_lets = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    parser->open_lets = g_ptr_array_new();
    builder_start(&parser->builder, reader->draft->seed);
    return parser;
}

void parser_destroy(struct parser *parser)
{
    g_hash_table_unref(parser->known_lets);
    g_ptr_array_unref(parser->open_lets);
    g_free(parser);
}

bool parser_color(struct parser *parser, const char *text, struct operand *result)
{
    uint8_t rgba[4];
    if (!parse_color(text, rgba, parser->reader->error))
        return false;
    *result = (struct operand){.width = rgba[3] == 255 ? 3 : 4};
    for (int i = 0; i < result->width; i++)
        result->terms[i] = builder_constant(&parser->builder, rgba[i] / 255.0, false).terms[0];
    return true;
}

static bool read_number(struct parser *parser, const struct node *node, struct operand *result)
{
    static const struct key any = {"let", KEY_NUMBER, WITHIN(-FORMULA_HUGE, FORMULA_HUGE)};
    struct builder *builder = &parser->builder;
    struct value_entry entry = {0};
    if (!entry_read(parser->reader, &any, FORM_NUMBER, parser->offered & ON_SLOT, node, &entry))
        return false;
    *result = builder_constant(builder, entry.low[0], false);
    if (entry.high[0] == entry.low[0])
        return true;
    struct operand span = builder_constant(builder, entry.high[0] - entry.low[0], false);
    struct operand part =
        builder_apply(builder, OP_MULTIPLY, (struct operand[]){span, parser_own_draw(parser)});
    *result = builder_apply(builder, OP_ADD, (struct operand[]){*result, part});
    return true;
}

static bool read_list(struct parser *parser, const struct node *list, const struct let_scope *scope,
                      struct operand *result)
{
    *result = (struct operand){0};
    for (const struct node *item = list->first; item && result->width < 4; item = item->next) {
        struct operand part = {0};
        if (!(node_is_formula(item) ? parser_read_node(parser, item, scope, &part)
                                    : read_number(parser, item, &part)))
            return false;
        if (part.width > 1)
            return reader_fail(parser->reader, item, "this gives a vector, where a number belongs");
        result->terms[result->width++] = part.terms[0];
    }
    return list->count == 2 || list->count == 3 ||
           reader_fail(parser->reader, list, "expected [x, y] or [x, y, z], not a list of %d",
                       list->count);
}

bool parser_read_node(struct parser *parser, const struct node *node, const struct let_scope *scope,
                      struct operand *result)
{
    if (node_is_formula(node)) {
        const char *text = node->written ? node->written : node->text;
        return parser_read(parser, (struct passage){.node = node, .scope = scope, .text = text},
                           result);
    }
    if (node->kind == NODE_LIST)
        return read_list(parser, node, scope, result);
    double number = 0;
    if (node->kind == NODE_TEXT && color_lacks_hash(node->text) &&
        !parse_number(node->text, &number, parser->reader->error))
        return parser_color(parser, node->text, result) || reader_blame(parser->reader, node);
    if (node->kind == NODE_TEXT && strspn(node->text, "0123456789+-."))
        return read_number(parser, node, result);
    return (node->kind == NODE_TEXT && parser_color(parser, node->text, result)) ||
           reader_fail(parser->reader, node,
                       "%s is no number, vector or colour; a formula is written with \"=\" first",
                       node_describe(parser->reader->arena, node));
}
