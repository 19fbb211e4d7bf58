#include "cli/media/svg_style.h"

#include "cli/base/warning.h"
#include "cli/media/oklab_css.h"

#define NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_"

enum { MOST_DEPTH = 16, MOST_VARIABLE_USES = 2000000 };

static const char *const unknown_functions[] = {
    "color",   "color-mix", "lab",     "lch",   "hwb",         "calc",        "min",
    "max",     "clamp",     "circle",  "inset", "ellipse",     "polygon",     "path",
    "rotateX", "rotateY",   "rotateZ", "env",   "translate3d", "perspective", NULL};

// Each is a pattern for text that has such a feature, with its name as the first group.
static const char unknown_rules[] =
    "(?|(@import|@font-face|@keyframes|@layer|@supports|@container|:is\\b|:where\\b|:has\\b)"
    "|(@media)(?![^{]{0,80}(?:dark|print|reduce))" // those wouldn't apply in any case
    "|:\\s*[\\d.]+(rem|vw|vh|vmin|vmax)\\b"
    "|(?<![\\w-])(rotate|scale|translate)\\s*:(?!\\s*none)"
    "|(?<![\\w-])(transform-origin)\\s*:(?!\\s*0(?:px)?\\s+0(?:px)?\\s*(?:[;}]|$))"
    "|(?<![\\w-])(dominant-baseline|alignment-baseline)\\s*:(?!\\s*(?:auto|alphabetic|baseline))"
    "|(?<![\\w-])(text-shadow|text-transform|offset-path|backdrop-filter)\\s*:(?!\\s*none)"
    "|(?<![\\w-])vector-effect\\s*:\\s*(non-scaling-stroke))";

struct variable {
    bool is_ambiguous; // it has other values elsewhere, and which applies is the cascade's business
    char value[];
};

struct styling {
    struct svg_tree *tree;
    GRegex *definition, *unknown_rule;
    GHashTable *variables;  // by name, for the whole document
    GHashTable *scopes;     // by element, tables of those in its style attribute
    const xmlNode *element; // being translated
    int uses;
};

static GHashTable *variables_create(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void collect_variables(const struct styling *styling, const char *css, GHashTable *variables)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(styling->definition, css, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *value = g_strstrip(g_match_info_fetch(match, 2));
        struct variable *variable = g_hash_table_lookup(variables, name);
        if (!variable) {
            variable = g_malloc0(sizeof *variable + strlen(value) + 1);
            memcpy(variable->value, value, strlen(value) + 1);
            g_hash_table_insert(variables, g_steal_pointer(&name), variable);
        }
        variable->is_ambiguous |= strcmp(variable->value, value) != 0;
    }
}

static void find_variables(struct styling *styling, xmlNode *element)
{
    bool is_sheet = svg_is(element, "style");
    g_autofree char *css = is_sheet ? svg_text(element) : svg_get(element, "style");
    if (!css || !strstr(css, "--"))
        return;
    collect_variables(styling, css, styling->variables);
    GHashTable *scope = variables_create();
    collect_variables(styling, is_sheet ? "" : css, scope);
    g_hash_table_insert(styling->scopes, element, scope);
}

static const char *look_up(const struct styling *styling, const char *name, const char *fallback)
{
    const struct variable *variable = NULL;
    for (const xmlNode *node = styling->element; node && !variable; node = node->parent) {
        GHashTable *scope = g_hash_table_lookup(styling->scopes, node);
        variable = scope ? g_hash_table_lookup(scope, name) : NULL;
    }
    if (!variable || svg_is(styling->element, "style"))
        variable = g_hash_table_lookup(styling->variables, name);
    if (variable && variable->is_ambiguous)
        warn("%s: var(%.80s) has several values, and the first is used", styling->tree->name, name);
    if (!variable && !fallback)
        warn("%s: var(%.80s) has no value in the file, so what uses it may be black or missing",
             styling->tree->name, name);
    return variable ? variable->value : fallback;
}

// The first of `marks` outside brackets, or the end of the text.
static const char *find_outside(const char *text, const char *marks)
{
    for (int depth = 0; *text && (depth > 0 || !strchr(marks, *text)); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

static void translate(struct styling *styling, const char *css, int depth, GString *out);

// False if the call is to stay as it is.
static bool translate_call(struct styling *styling, const char *function, const char *arguments,
                           int depth, GString *out)
{
    const char *comma = find_outside(arguments, ",");
    g_autofree char *first = g_strstrip(g_strndup(arguments, comma - arguments));
    if (strcmp(function, "url") == 0) {
        const char *target = arguments + strspn(arguments, " \t\n\"'");
        if (*target != '#' && !g_str_has_prefix(target, "data:"))
            warn("%s: url(%.200s) is left out: only what is in the file is used",
                 styling->tree->name, arguments);
        return false;
    }
    if (depth < MOST_DEPTH && styling->uses++ < MOST_VARIABLE_USES &&
        styling->tree->size + out->len < SVG_MAX_BYTES) {
        if (strcmp(function, "var") == 0 || strcmp(function, "light-dark") == 0) {
            const char *value =
                *function == 'v' ? look_up(styling, first, *comma ? comma + 1 : NULL) : first;
            if (value)
                translate(styling, value + strspn(value, " "), depth + 1, out);
            return value;
        }
        g_autoptr(GString) plain = g_string_new(NULL);
        translate(styling, arguments, depth + 1, plain);
        if (oklab_css_to_rgb(plain->str, strcmp(function, "oklch") == 0, out))
            return true;
    }
    g_autofree char *feature = g_strconcat(function, "()", NULL);
    svg_warn_of_feature(styling->tree, feature);
    return false;
}

// The length of a comment or a quoted string, or else of one character.
static size_t measure_token(const char *css)
{
    const char *mark = *css == '"' ? "\"" : *css == '\'' ? "'" : NULL;
    if (g_str_has_prefix(css, "/*"))
        mark = "*/";
    if (!mark)
        return 1;
    const char *end = strstr(css + strlen(mark), mark);
    return end ? (size_t)(end - css) + strlen(mark) : strlen(css);
}

static void translate(struct styling *styling, const char *css, int depth, GString *out)
{
    static const char *const handled[] = {"var", "light-dark", "oklch", "oklab", "url", NULL};
    while (*css) {
        size_t length = strspn(css, NAME_LETTERS);
        g_autofree char *function = length && css[length] == '(' ? g_strndup(css, length) : NULL;
        bool is_replaced = false;
        if (function && g_strv_contains(handled, function)) {
            const char *start = css + length + 1, *end = find_outside(start, ")");
            g_autofree char *arguments = g_strndup(start, end - start);
            is_replaced = translate_call(styling, function, arguments, depth, out);
            length = end + (*end != '\0') - css;
        } else if (function && g_strv_contains(unknown_functions, function)) {
            g_autofree char *feature = g_strconcat(function, "()", NULL);
            svg_warn_of_feature(styling->tree, feature);
        }
        length = length ? length : measure_token(css);
        if (!is_replaced)
            g_string_append_len(out, css, (gssize)length);
        css += length;
    }
}

static void warn_of_rules(const struct styling *styling, const char *css)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(styling->unknown_rule, css, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *feature = g_match_info_fetch(match, 1);
        svg_warn_of_feature(styling->tree, feature);
    }
}

// An attribute, or a style sheet's element.
static void mend_node(struct styling *styling, xmlNode *node)
{
    g_autofree char *css = svg_text(node);
    if (xmlStrEqual(node->name, BAD_CAST "style")) {
        warn_of_rules(styling, css);
    } else if (xmlStrchr(node->name, '-')) {
        g_autofree char *rule = g_strconcat((const char *)node->name, ":", css, NULL);
        warn_of_rules(styling, rule);
    }
    if (!strchr(css, '('))
        return;
    g_autoptr(GString) out = g_string_new(NULL);
    translate(styling, css, 0, out);
    if (strcmp(out->str, css) == 0)
        return;
    xmlChar *escaped = xmlEncodeSpecialChars(node->doc, BAD_CAST out->str);
    xmlNodeSetContent(node, escaped);
    xmlFree(escaped);
    styling->tree->size += out->len;
    styling->tree->is_changed = true;
}

static bool may_hold_css(const xmlAttr *attribute)
{
    static const char *const others[] = {"d", "points", "href", "id", "class", "content", NULL};
    const char *name = (const char *)attribute->name;
    return !attribute->ns && !g_strv_contains(others, name) && !g_str_has_prefix(name, "data-") &&
           !g_str_has_prefix(name, "aria-") && !g_str_has_prefix(name, "on");
}

void svg_style_mend(struct svg_tree *tree)
{
    g_autoptr(GRegex) definition =
        g_regex_new("(?<![\\w-])(--[\\w-]+)\\s*:([^;{}!]*)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) unknown_rule = g_regex_new(unknown_rules, G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) variables = variables_create();
    g_autoptr(GHashTable) scopes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    struct styling styling = {tree, definition, unknown_rule, variables, .scopes = scopes};
    for (xmlNode *element = NULL; (element = svg_tree_next(tree, element));)
        find_variables(&styling, element);
    for (xmlNode *element = NULL; (element = svg_tree_next(tree, element));) {
        styling.element = element;
        if (svg_is(element, "style"))
            mend_node(&styling, element);
        for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
            if (may_hold_css(attribute))
                mend_node(&styling, (xmlNode *)attribute);
    }
}
