// Finds what a name or a call stands for, and checks that the key may use it.
#include "cli/base/suggest.h"
#include "cli/preset/formula/parser.h"

#include <string.h>

static const struct {
    int depends;
    const char *reason;
} refusals[] = {
    {ON_VELOCITY, "only \"force\" knows a particle's velocity"},
    {ON_PICTURE, "only a morph's size, color, opacity and offset know their cell's colour, and a "
                 "points layer's their point's"},
    {ON_FLIGHT, "this key is read before the particle sets out; size, color, opacity and offset "
                "are read as it flies"},
    {ON_HOME, "this key is read before the particle has a place"},
};

// Names that other languages have for ours.
static const char *const synonyms[][2] = {
    {"t", "time"},     {"i", "index"},    {"id", "index"},       {"n", "count"},
    {"x", "p.x"},      {"y", "p.y"},      {"z", "p.z"},          {"pos", "p"},
    {"position", "p"}, {"velocity", "v"}, {"lerp", "mix"},       {"linear", "fit"},
    {"map", "fit"},    {"remap", "fit"},  {"atan2", "atan"},     {"ln", "log"},
    {"e", "exp(1)"},   {"vec2", "vec"},   {"vec3", "vec"},       {"vec4", "rgb"},
    {"hsl", "hsv"},    {"fmod", "mod"},   {"saturate", "clamp"}, {"volume", "level"},
};

static bool is_visible(const struct parser *parser, const struct word *word)
{
    return *word->name != '_' || !parser->passage->node;
}

static int parameter_count(const struct word *word)
{
    int count = word->parameters != NULL;
    for (const char *at = word->parameters; at && *at; at++)
        count += *at == ',';
    return count;
}

// -1 if there is none of that name.
static int parameter_place(const char *parameters, const char *name)
{
    for (int place = 0; parameters && *parameters; place++) {
        size_t length = strcspn(parameters, ",");
        if (length == strlen(name) && strncmp(parameters, name, length) == 0)
            return place;
        parameters += length + strspn(parameters + length, ", ");
    }
    return -1;
}

static bool fail_unknown(struct parser *parser, const char *name, const char *at, bool is_function)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const struct let_scope *scope = parser->passage->scope; scope && !is_function;
         scope = scope->outer) {
        for (const struct node *let = scope->map->first; let; let = let->next)
            g_ptr_array_add(names, (char *)let->key);
    }
    for (const struct word *word = words; word->name; word++) {
        if (is_visible(parser, word) && !word->parameters == !is_function)
            g_ptr_array_add(names, (char *)word->name);
    }
    g_ptr_array_add(names, NULL);
    const char *nearest = suggest_nearest(name, (const char *const *)names->pdata);
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        if (strcmp(synonyms[i][0], name) == 0)
            nearest = synonyms[i][1];
    }
    const char *kind = is_function ? "function" : "name";
    if (nearest)
        return parser_fail(parser, at, "unknown %s \"%.80s\"; did you mean \"%s\"?", kind, name,
                           nearest);
    return parser_fail(parser, at, "unknown %s \"%.80s\"; `motes presets --reference` lists them%s",
                       kind, name, is_function ? "" : ", and \"let\" adds more");
}

// The first row has the name, but no row suits the call.
static bool fail_use(struct parser *parser, const struct word *first, const struct call *call)
{
    if (!first->parameters)
        return parser_fail(parser, call->at, "\"%s\" is no function; to multiply, write *",
                           first->name);
    g_autoptr(GString) forms = g_string_new(NULL);
    for (const struct word *word = first; word->name && strcmp(word->name, first->name) == 0;
         word++)
        g_string_append_printf(forms, "%s%s(%s)", word > first ? " or " : "", word->name,
                               word->parameters);
    return parser_fail(parser, call->at, "this function is written %s", forms->str);
}

static bool check_offered(struct parser *parser, const struct word *word, const char *at)
{
    int missing = word->depends & ~parser->offered;
    if (!missing)
        return true;
    const char *reason = !parser->offered ? "this takes only a constant formula"
                                          : "this key is the same for all particles";
    for (size_t i = G_N_ELEMENTS(refusals); parser->offered & ON_SLOT && i-- > 0;) {
        if (missing & refusals[i].depends)
            reason = refusals[i].reason;
    }
    if (parser->offered == (ON_COUNT | ON_SLOT))
        reason = "this key sees only index, count, u and random";
    if (missing & ON_TIME && g_strcmp0(parser->reader->key, "count") == 0)
        reason = "it is a constant; to vary how many are born, give \"emission\" a formula from 0 "
                 "to 1";
    return parser_fail(parser, at, "\"%s\" can't be used here: %s", word->name, reason);
}

static bool use_word(struct parser *parser, struct call *call, struct operand *result)
{
    const struct word *word = call->word;
    if (!check_offered(parser, word, call->at))
        return false;
    for (int i = 0; i < call->count; i++) {
        if (word->numbers >> i & 1 && call->arguments[i].width > 1)
            return parser_fail(parser, call->places[i],
                               "%s(%s) takes a number here, not a vector; pick a part, as in .x",
                               word->name, word->parameters);
    }
    for (int i = call->count; i < parameter_count(word); i++)
        call->arguments[i] = builder_constant(&parser->builder, 0, true);
    if (word->definition)
        return parser_read(parser, (struct passage){.call = call, .text = word->definition},
                           result);
    if (word->build)
        return word->build(parser, call, result);
    *result = builder_apply(&parser->builder, word->operation, call->arguments);
    return true;
}

bool parser_call(struct parser *parser, const char *name, struct call *call, bool is_function,
                 struct operand *result)
{
    const struct call *outer = parser->passage->call;
    int place = outer && !is_function ? parameter_place(outer->word->parameters, name) : -1;
    if (place >= 0) {
        *result = outer->arguments[place];
        return true;
    }
    const struct let_scope *scope = parser->passage->scope;
    while (scope && !node_find(scope->map, name))
        scope = scope->outer;
    if (scope && !is_function)
        return let_use(parser, scope, node_find(scope->map, name), call->at, result);

    const struct word *first = NULL;
    for (const struct word *word = words; word->name; word++) {
        if (strcmp(word->name, name) != 0 || !is_visible(parser, word))
            continue;
        first = first ? first : word;
        int most = parameter_count(word);
        if (!word->parameters == !is_function && call->count <= most &&
            call->count >= most - word->optional) {
            call->word = word;
            return use_word(parser, call, result);
        }
    }
    const struct word let = {.name = name};
    return first || scope ? fail_use(parser, first ? first : &let, call)
                          : fail_unknown(parser, name, call->at, is_function);
}
