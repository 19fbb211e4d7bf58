// Names for formulas and values. Each is read where it is used, since what it may see depends on
// the key, and only once in a formula however often it is named.
#include "cli/preset/bounds.h"
#include "cli/preset/formula/parser.h"

#include <string.h>

static bool is_name(const char *text)
{
    static const char *const operators[] = {"and", "or", "not", NULL};
    bool plain = g_ascii_isalpha(*text) && strlen(text) <= PRESET_MAX_NAME;
    for (const char *letter = text; *letter; letter++)
        plain &= g_ascii_isalnum(*letter) || *letter == '_';
    return plain && !g_strv_contains(operators, text);
}

bool lets_open(struct reader *reader, const struct node *owner)
{
    const struct node *map = node_find(owner, "let");
    if (!map)
        return true;
    reader->key = "let";
    if (map->kind != NODE_MAP)
        return reader_fail(reader, map, "expected a map such as {radius: \"= 0.3 + 0.1 * bass\"}");
    if (map->count > FORMULA_MAX_LETS)
        return reader_fail(reader, map, "there may be %d names, not %d", FORMULA_MAX_LETS,
                           map->count);
    for (const struct node *let = map->first; let; let = let->next) {
        if (!is_name(let->key))
            return place_fail(let->key_place, reader->error,
                              "let: \"%.80s\" can't be a name, which is a letter and then up to %d "
                              "letters, digits and underscores, and not an operator",
                              let->key, PRESET_MAX_NAME - 1);
    }
    struct let_scope *scope = arena_allocate(reader->arena, sizeof *scope);
    *scope = (struct let_scope){map, reader->lets};
    reader->lets = scope;
    return true;
}

bool lets_check(struct reader *reader, const struct node *owner)
{
    const struct node *map = node_find(owner, "let");
    bool read = true;
    for (const struct node *let = map ? map->first : NULL; let && read; let = let->next) {
        reader->key = let->key;
        struct parser *parser = parser_create(reader, ~0);
        struct operand unused;
        read = let_use(parser, reader->lets, let, NULL, &unused);
        parser_destroy(parser);
    }
    return read;
}

static bool fail_cycle(struct parser *parser, const struct node *let, const char *at)
{
    g_autoptr(GString) way = g_string_new(let->key);
    guint step = parser->open_lets->len;
    const struct node *earlier = NULL;
    while (earlier != let) {
        earlier = parser->open_lets->pdata[--step];
        g_string_prepend(g_string_prepend(way, " -> "), earlier->key);
    }
    return parser_fail(parser, at, "\"%s\" is defined by itself: %.1000s", let->key, way->str);
}

bool let_use(struct parser *parser, const struct let_scope *scope, const struct node *let,
             const char *at, struct operand *result)
{
    const struct operand *known = g_hash_table_lookup(parser->known_lets, let);
    if (known) {
        *result = *known;
        return true;
    }
    if (g_ptr_array_find(parser->open_lets, let, NULL))
        return fail_cycle(parser, let, at);
    g_ptr_array_add(parser->open_lets, (void *)let);
    int draws = parser->draws;
    parser->draws = 0;
    bool read = parser_read_node(parser, let, scope, result);
    parser->draws = draws;
    g_ptr_array_remove_index(parser->open_lets, parser->open_lets->len - 1);
    if (read)
        g_hash_table_insert(parser->known_lets, (void *)let, g_memdup2(result, sizeof *result));
    return read;
}
