#include "cli/preset/reference.h"

#include "cli/media/media.h"
#include "cli/preset/bounds.h"
#include "cli/preset/formula/formulas.h"
#include "cli/preset/preset.h"
#include "gles/scene/reel.h"

#include <glib.h>
#include <string.h>

static const char introduction[] =
    "# Preset reference\n"
    "\n"
    "Every key of a preset. [The guide](presets.md) explains the language, and\n"
    "`motes presets --reference` prints this page.\n"
    "\n"
    "Lengths are in frame heights, times in seconds and angles in degrees. A vector is `[x, y]` "
    "or\n"
    "`[x, y, z]`. A key that would have no effect is an error, or in some cases in version 1 a\n"
    "warning. These words say how a value may vary:\n"
    "\n"
    "| word | besides a constant, it may be |\n"
    "| --- | --- |\n"
    "| drawn | `a..b`, `{range: a..b, bias: 3}`, `{each: [a, b]}` or `{pick: [a, b]}`, drawn for "
    "each particle |\n"
    "| timed | keyframes such as `{0: a, 2: b, ease: in-out}`, read at the frame's time |\n"
    "| born | keyframes, read at each particle's birth |\n"
    "| stepped | keyframes, read at each step |\n"
    "| curve | keyframes from 0 to 1, or a list that is spread evenly from 0 to 1 |\n"
    "\nAny number, vector or colour may be [a formula](formulas.md), which may vary as its key "
    "does.\n";

static void append_link(GString *page, const struct section *section)
{
    g_autofree char *anchor = g_ascii_strdown(section->title, -1);
    g_string_append_printf(page, "[%s](#%s)", section->title, anchor);
}

static void append_bounds(GString *page, const char *noun, const struct key *key)
{
    g_string_append_printf(page, "%s, %.10g", noun, key->least);
    if (key->most != key->least)
        g_string_append_printf(page, " to %.10g", key->most);
}

static void append_value(GString *page, const struct key *key)
{
    static const char *const kinds[] = {
        [VARY_TIMED] = "timed",        [VARY_DRAWN] = "drawn",         [VARY_LOOK] = "drawn, timed",
        [VARY_BORN] = "drawn, born",   [VARY_STEP] = "drawn, stepped", [VARY_CURVE] = "curve",
        [VARY_FLIGHT] = "drawn, curve"};
    if (key->form == FORM_COLOR)
        g_string_append(page, "colour");
    else if (key->form == FORM_VECTOR)
        append_bounds(page, key->fills ? "vector or number" : "vector", key);
    else
        append_bounds(page, "number", key);
    g_string_append_printf(page, "; %s", kinds[key->vary]);
}

static void append_type(GString *page, const struct key *key)
{
    static const char *const words[] = {
        [KEY_FLAG] = "`true` or `false`",
        [KEY_INTEGER] = "whole number",
        [KEY_NUMBER] = "number",
        [KEY_SPAN] = "number or `a..b`",
        [KEY_START] = "list of numbers, number or `a..b`",
        [KEY_POINT] = "vector",
        [KEY_COLOR] = "colour",
        [KEY_PAIR] = "number or two",
        [KEY_PAINT] = "colour",
        [KEY_TEXT] = "text",
        [KEY_PATH] = "path",
        [KEY_PICTURE] = "[Picture](#picture)",
        [KEY_RESOLUTION] =
            "`WIDTHxHEIGHT`, or `360p`, `540p`, `720p`, `1080p`, `1440p`, `2160p`, `4320p`",
        [KEY_RATE] = "number or fraction",
        [KEY_DURATION] = "`audio`, `video`, number or fraction",
        [KEY_VARIABLES] = "map of names to text",
        [KEY_LETS] = "map of names to [formulas](formulas.md) and values",
        [KEY_LAYERS] = ("list of [Emitter](#emitter), [Morph](#morph), "
                        "[Picture-layer](#picture-layer) and [Points](#points)"),
        [KEY_CHILDREN] = "list of ",
        [KEY_LIST] = "list of ",
        [KEY_SLIDES] = "list of ",
    };
    const char *word = words[key->type] ? words[key->type] : "";
    for (int i = 0; key->choices && key->choices[i]; i++)
        g_string_append_printf(page, "`%s`%s", key->choices[i],
                               key->choices[i + 1] || *word || key->type == KEY_VALUE ? ", " : "");
    if (key->type == KEY_VALUE)
        append_value(page, key);
    else if (key->most > 0)
        append_bounds(page, word, key);
    else
        g_string_append(page, word);
    if (key->section)
        append_link(page, key->section);
    if (key->most_items)
        g_string_append_printf(page, ", up to %d", key->most_items);
    if (key->type == KEY_GROUP && key->present)
        g_string_append(page, ", `true` or `false`");
}

static void append_row(GString *page, const struct key *key)
{
    g_string_append_printf(page, "| `%s` | ", key->name);
    append_type(page, key);
    g_string_append(page, " | ");
    if (key->required || key->absent)
        g_string_append(page, key->required ? "required" : key->absent);
    else if (key->initial)
        g_string_append_printf(page, "`%s`", key->initial);
    if (key->initial_2)
        g_string_append_printf(page, "; in version 2, `%s`", key->initial_2);
    if (key->implied) {
        g_auto(GStrv) names = g_strsplit(key->implied, "|", 0);
        g_autofree char *words = g_strjoinv("` or `", names);
        g_string_append_printf(page, ", or `%s` if that key is given", words);
    }
    g_string_append_printf(page, " | %s", key->help);
    if (key->needs) {
        g_autofree char *needs = key_describe_needs(key, '`');
        g_string_append_printf(page, ". Only when %s", needs);
    }
    g_string_append(page, " |\n");
}

static int list_included(const struct section *section, const struct section **list, int count)
{
    for (size_t i = 0; i < G_N_ELEMENTS(section->includes) && section->includes[i]; i++) {
        count = list_included(section->includes[i], list, count);
        list[count++] = section->includes[i];
    }
    return count;
}

static void append_section(GString *page, const struct section *section)
{
    g_autoptr(GString) notes = g_string_new(section->help);
    const struct section *included[SECTION_MAX_COUNT];
    int count = list_included(section, included, 0);
    if (section->lent)
        included[count++] = section->lent;
    for (int i = 0; i < count; i++) {
        g_string_append(notes, i == 0          ? " It also has the keys of "
                               : i + 1 < count ? ", "
                                               : " and ");
        append_link(notes, included[i]);
    }
    if (section->defaults)
        g_string_append_printf(notes, ", with the defaults `%s`", section->defaults);
    g_string_append(notes, count ? "." : "");
    if (section->shorthand)
        g_string_append_printf(notes, " A value in place of the map is its `%s`.",
                               section->shorthand);
    if (section->field_shorthand)
        g_string_append_printf(notes, " A formula or a vector there is its `%s`.",
                               section->field_shorthand);

    g_string_append_printf(page, "\n## %s\n\n%s%s", section->title, g_strchug(notes->str),
                           notes->len ? "\n\n" : "");
    g_string_append(page, "| key | value | default | meaning |\n| --- | --- | --- | --- |\n");
    for (const struct key *key = section->keys; key->name; key++)
        append_row(page, key);
}

static void append_limits(GString *page)
{
    static const struct {
        const char *what;
        long long most;
    } limits[] = {
        {"bytes in a preset", PRESET_MAX_BYTES},
        {"levels of nesting", PRESET_MAX_DEPTH},
        {"keys and values, with aliases expanded", PRESET_MAX_VALUES},
        {"bytes of text, with aliases or variables expanded", PRESET_MAX_TEXT},
        {"pixels on a side of the frame", SCENE_MAX_SIDE},
        {"frames a second", PRESET_MAX_FPS},
        {"either term of the rate's fraction", PRESET_MAX_FPS_TERM},
        {"layers, children counted", SCENE_MAX_LAYERS},
        {"generations of children", EMITTER_MAX_DEPTH - 1},
        {"particles that a layer works out for a frame: its count, times its parents' counts, its "
         "trail's points and the earlier lives that these outlast",
         LAYER_MAX_PARTICLES},
        {"particles at one time in a layer with `links`", LINKS_MAX_PARTICLES},
        {"straight pieces in a path", TRACING_MAX_PIECES},
        {"keyframes, or entries in `each` or `pick`", VALUE_MAX_ENTRIES},
        {"pixels in a frame of a video", MEDIA_FOOTAGE_MAX_PIXELS},
        {"seconds in a life that starts on a video, with its trail and children",
         REEL_MAX_BIRTH_MEMORY},
        {"slides, in all morphs together", PRESET_MAX_SLIDES},
        {"names that all globs together look at", PRESET_MAX_LISTED},
        {"pictures in a stack, or spans in a text", PICTURE_MAX_PARTS},
        {"bytes in a formula", FORMULA_MAX_BYTES},
        {"levels of nesting in a formula, with its lets written out", FORMULA_MAX_DEPTH},
        {"operations in a formula, for each component, with its lets and functions written out; "
         "`noise` and `curl` count 40, and `spectrum` 64",
         FORMULA_MAX_TERMS},
        {"those for a layer's particles, with its parents', and with `offset` twice",
         LAYER_MAX_TERMS},
        {"bytes in all formulas, with their lets and functions written out", PRESET_MAX_FORMULAS},
        {"names in one `let`", FORMULA_MAX_LETS},
        {"bytes in a text", TEXT_MAX_BYTES},
        {"bytes in a layer's name", PRESET_MAX_NAME},
    };
    g_string_append(page, "\n## Limits\n\n"
                          "Anything beyond these, or beyond a key's own range, is refused before "
                          "rendering starts.\n"
                          "A number nearer to zero than 1e-9 counts as zero.\n\n"
                          "| what | at most |\n| --- | --- |\n");
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        g_string_append_printf(page, "| %s | %lld |\n", limits[i].what, limits[i].most);
}

char *preset_reference(void)
{
    GString *page = g_string_new(introduction);
    const struct section *sections[SECTION_MAX_COUNT];
    int count = section_list(sections);
    for (int i = 0; i < count; i++)
        append_section(page, sections[i]);
    formula_reference(page);
    append_limits(page);
    return g_string_free(page, false);
}
