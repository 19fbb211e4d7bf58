#include "cli/preset/reference.h"

#include "cli/preset/keys.h"

#include <cJSON.h>
#include <glib.h>
#include <string.h>

// The schema is for editors, so it checks names, forms and the bounds of plain numbers. Rules that
// join several keys are left to `motes check`.
#define DECIMAL " *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *"
#define COLOR " *(#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[a-zA-Z]+) *"
#define VARIABLE "[$][{]"
#define REFER(name) "{'$ref': '#/definitions/" name "'}"
#define TEXT_LIKE(pattern) "'pattern': '^(" pattern ")$|" VARIABLE "'"
#define OR_FORMULA(pattern) "'pattern': '^=|^(" pattern ")$|" VARIABLE "'"
#define VECTOR_OF(name)                                                                            \
    "{'type': ['array', 'string'], 'pattern': '^=', 'minItems': 2, 'maxItems': 3, "                \
    "'items': " REFER(name) "}"

static const char *const plain_definitions[][2] = {
    {"variable", "{'type': 'string', 'pattern': '" VARIABLE "'}"},
    {"text", "{'type': ['string', 'number', 'boolean']}"},
    {"path", "{'type': ['string', 'number', 'boolean'], 'minLength': 1}"},
    {"flag", "{'type': ['boolean', 'string'], " TEXT_LIKE("true|false|yes|no|on|off") "}"},
    {"whole", "{'type': ['integer', 'string'], " OR_FORMULA(DECIMAL) "}"},
    {"number", "{'type': ['number', 'string'], " OR_FORMULA(DECIMAL) "}"},
    {"number-range",
     "{'type': ['number', 'string'], " OR_FORMULA(DECIMAL "([.][.]" DECIMAL ")?") "}"},
    {"fraction", "{'type': ['number', 'string'], 'exclusiveMinimum': 0, " TEXT_LIKE(
                     DECIMAL "(/" DECIMAL ")?") "}"},
    {"color", "{'type': 'string', " OR_FORMULA(COLOR) "}"},
    {"color-range", "{'type': 'string', " OR_FORMULA(COLOR "([.][.]" COLOR ")?") "}"},
    {"vector", VECTOR_OF("number")},
    {"vector-range", VECTOR_OF("number-range")},
    {"extent", "{'anyOf': [" REFER("vector") ", " REFER("number") "]}"},
    {"extent-range", "{'anyOf': [" REFER("vector-range") ", " REFER("number-range") "]}"},
    {"resolution", "{'type': 'string', " TEXT_LIKE("[0-9]+ *[xX\u00d7] *[0-9]+|[0-9]+[pP]") "}"},
    {"variables",
     "{'type': 'object', 'additionalProperties': {'type': ['string', 'number', 'boolean']}}"},
    {"lets", "{'type': 'object', 'additionalProperties': {'type': ['string', 'number', 'array']}}"},
};

// The ways in which a value can vary. @ stands for one entry.
#define CLOSED "{'type': 'object', 'minProperties': 1, 'additionalProperties': false, "
#define LIST "{'type': 'array', 'minItems': 1, 'items': @}"
#define DRAWS                                                                                      \
    ", " CLOSED "'required': ['range'], 'properties': {'range': @, 'bias': " REFER(                \
        "bias") "}}, " CLOSED "'maxProperties': 1, 'properties': {'each': " LIST ", 'pick': " LIST \
                "}}"
#define KEYFRAMES(more)                                                                            \
    ", " CLOSED "'properties': {'ease': " REFER("ease") more                                       \
        "}, 'patternProperties': {'^" DECIMAL "$': {'anyOf': [@, " CLOSED                          \
        "'required': ['value'], 'properties': {'value': @, 'ease': " REFER("ease") "}}]}}}"

// Single quotes keep the texts above readable.
static cJSON *parse(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    cJSON *parsed = cJSON_Parse(json);
    g_assert(parsed);
    return parsed;
}

static cJSON *refer(const char *name)
{
    g_autofree char *text = g_strdup_printf(REFER("%s"), name);
    return parse(text);
}

static const char *define_value(cJSON *definitions, const struct key *key)
{
    static const char *const ways[][2] = {
        [VARY_TIMED] = {"timed", KEYFRAMES("")},
        [VARY_DRAWN] = {"drawn", DRAWS},
        [VARY_LOOK] = {"drawn-or-timed", DRAWS KEYFRAMES(", 'bias': " REFER("bias"))},
        [VARY_CURVE] = {"curve", ", " LIST KEYFRAMES("")},
        [VARY_FLIGHT] = {"drawn-or-curve", DRAWS ", " LIST KEYFRAMES(", 'bias': " REFER("bias"))},
    };
    const char *const *way =
        ways[key->vary == VARY_BORN || key->vary == VARY_STEP ? VARY_LOOK : key->vary];
    const char *form = key->form == FORM_NUMBER  ? "number"
                       : key->form == FORM_COLOR ? "color"
                       : key->fills              ? "extent"
                                                 : "vector";
    g_autofree char *name = g_strdup_printf("%s-%s", form, way[0]);
    if (!cJSON_GetObjectItemCaseSensitive(definitions, name)) {
        g_autofree char *entry =
            g_strdup_printf(REFER("%s%s"), form, key_is_drawn(key) ? "-range" : "");
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "{'anyOf': [@%s]}", way[1]);
        g_string_replace(text, "@", entry, 0);
        cJSON_AddItemToObject(definitions, name, parse(text->str));
    }
    return cJSON_GetObjectItemCaseSensitive(definitions, name)->string;
}

static void add_forms(cJSON *forms, cJSON *definitions, const struct key *key)
{
    static const char *const names[] = {
        [KEY_FLAG] = "flag",           [KEY_INTEGER] = "whole",
        [KEY_NUMBER] = "number",       [KEY_SPAN] = "number-range",
        [KEY_START] = "number-range",  [KEY_POINT] = "vector",
        [KEY_COLOR] = "color",         [KEY_PAIR] = "extent",
        [KEY_PAINT] = "color",         [KEY_CHOICE] = "variable",
        [KEY_TEXT] = "text",           [KEY_PATH] = "path",
        [KEY_PICTURE] = "Picture",     [KEY_RESOLUTION] = "resolution",
        [KEY_RATE] = "fraction",       [KEY_DURATION] = "fraction",
        [KEY_VARIABLES] = "variables", [KEY_LAYERS] = "layer",
        [KEY_LETS] = "lets",
    };
    if (key->choices) {
        cJSON *words = cJSON_CreateObject();
        int count = (int)g_strv_length((char **)key->choices);
        cJSON_AddItemToObject(words, "enum", cJSON_CreateStringArray(key->choices, count));
        cJSON_AddItemToArray(forms, words);
    }
    if (key->type == KEY_DURATION)
        cJSON_AddItemToArray(forms, parse("{'type': 'string', 'pattern': '^=|^(audio|video)$'}"));
    if (key->type == KEY_START)
        cJSON_AddItemToArray(
            forms, parse("{'type': 'array', 'minItems': 1, 'items': " REFER("number") "}"));
    if (key == &ease_key)
        cJSON_AddItemToArray(
            forms,
            parse("{'type': 'array', 'minItems': 4, 'maxItems': 4, 'items': " REFER("number") "}"));
    if (key->type == KEY_GROUP && key->present)
        cJSON_AddItemToArray(forms, refer("flag"));

    const char *name = key->section             ? key->section->title
                       : key->type == KEY_VALUE ? define_value(definitions, key)
                                                : names[key->type];
    if (key->type != KEY_LAYERS && key->type != KEY_CHILDREN)
        cJSON_AddItemToArray(forms, refer(name));
    if (key->type == KEY_LAYERS || key->type == KEY_CHILDREN || key->type == KEY_SLIDES ||
        key->type == KEY_LIST) {
        cJSON *list = parse("{'type': 'array'}");
        cJSON_AddItemToObject(list, "items", refer(name));
        cJSON_AddItemToArray(forms, list);
    }
}

static cJSON *key_schema(cJSON *definitions, const struct key *key)
{
    cJSON *schema = cJSON_CreateObject();
    g_autoptr(GString) help = g_string_new(key->help);
    if (key->initial_2)
        g_string_append_printf(help, ". The default is %s, and in version 2 %s",
                               key->absent ? key->absent : key->initial, key->initial_2);
    if (help->len)
        cJSON_AddStringToObject(schema, "description", help->str);
    if (key->most > 0) {
        cJSON_AddNumberToObject(schema, "minimum", key->least);
        cJSON_AddNumberToObject(schema, "maximum", key->most);
    }
    add_forms(cJSON_AddArrayToObject(schema, "anyOf"), definitions, key);
    return schema;
}

static cJSON *section_schema(cJSON *definitions, const struct section *section)
{
    cJSON *map = parse("{'type': 'object', 'additionalProperties': false}");
    cJSON *required = cJSON_AddArrayToObject(map, "required");
    cJSON *properties = cJSON_AddObjectToObject(map, "properties");
    const struct key *keys[SECTION_MAX_KEYS];
    int count = section_keys(section, keys);
    for (int i = 0; i < count; i++) {
        if (section_find(section, keys[i]->name) != keys[i])
            continue;
        cJSON_AddItemToObject(properties, keys[i]->name, key_schema(definitions, keys[i]));
        if (keys[i]->required && !keys[i]->needs)
            cJSON_AddItemToArray(required, cJSON_CreateString(keys[i]->name));
    }
    if (!section->shorthand)
        return map;
    cJSON *either = cJSON_CreateObject(), *forms = cJSON_AddArrayToObject(either, "anyOf");
    cJSON_AddItemToArray(forms, map);
    cJSON_AddItemToArray(forms, key_schema(definitions, section_find(section, section->shorthand)));
    if (section->field_shorthand)
        cJSON_AddItemToArray(forms, refer("vector-range"));
    return either;
}

// One line for each definition and each key, so that a change to the table is a small diff.
static void print(GString *text, const cJSON *item, int depth)
{
    g_autofree char *flat = cJSON_PrintUnformatted(item);
    if (!strstr(flat, "\"description\"") || cJSON_HasObjectItem(item, "description")) {
        g_string_append(text, flat);
        return;
    }
    g_string_append_c(text, cJSON_IsArray(item) ? '[' : '{');
    for (const cJSON *child = item->child; child; child = child->next) {
        g_string_append_printf(text, "\n%*s", 2 * depth + 2, "");
        if (child->string)
            g_string_append_printf(text, "\"%s\": ", child->string);
        print(text, child, depth + 1);
        g_string_append(text, child->next ? "," : "");
    }
    g_string_append_printf(text, "\n%*s%c", 2 * depth, "", cJSON_IsArray(item) ? ']' : '}');
}

char *preset_schema(void)
{
    cJSON *schema = parse("{'$schema': 'http://json-schema.org/draft-07/schema#', "
                          "'title': 'Motes preset', 'allOf': [" REFER("Scene") "]}");
    cJSON *definitions = cJSON_AddObjectToObject(schema, "definitions");
    for (size_t i = 0; i < G_N_ELEMENTS(plain_definitions); i++)
        cJSON_AddItemToObject(definitions, plain_definitions[i][0], parse(plain_definitions[i][1]));
    cJSON *kinds = cJSON_AddArrayToObject(cJSON_AddObjectToObject(definitions, "layer"), "anyOf");
    for (int i = 0; i < LAYER_TYPE_COUNT; i++)
        cJSON_AddItemToArray(kinds, refer(layer_kinds[i]->section->title));
    cJSON_AddItemToObject(definitions, "ease", key_schema(definitions, &ease_key));
    cJSON_AddItemToObject(definitions, "bias", key_schema(definitions, &bias_key));

    const struct section *sections[SECTION_MAX_COUNT];
    int count = section_list(sections);
    for (int i = 0; i < count; i++) {
        if (!sections[i]->only_included)
            cJSON_AddItemToObject(definitions, sections[i]->title,
                                  section_schema(definitions, sections[i]));
    }
    GString *text = g_string_new(NULL);
    print(text, schema, 0);
    cJSON_Delete(schema);
    return g_string_free(g_string_append_c(text, '\n'), false);
}
