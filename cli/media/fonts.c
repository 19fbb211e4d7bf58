#include "cli/media/fonts.h"

#include "cli/base/file_stamp.h"
#include "cli/base/suggest.h"
#include "cli/base/warning.h"
#include "cli/media/file.h"
#include "cli/media/text_spans.h"
#include "cli/media/web_font.h"

#include <hb-ot.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <pthread.h>
#include <unistd.h>

struct fonts {
    pthread_mutex_t lock;
    GHashTable *maps;   // from a list of font files, where "" is those installed, to a PangoFontMap
    GArray *unpacked;   // the open files that stand in for web fonts, and for changed ones
    FcFontSet *web;     // those that are installed, or NULL before the installed fonts are loaded
    GHashTable *stamps; // from each font file to its file_stamp
    bool has_changed;   // one of them, at some time
};

// Read after the user's own rules, so that the desktop's settings don't reach the pixels. Colour
// emoji are bitmaps, which Cairo only loads with some hinting on. No bold is made up.
static const char rules[] =
    "<fontconfig><match target='font'>"
    "<edit name='antialias' mode='assign_replace'><bool>true</bool></edit>"
    "<edit name='hinting' mode='assign_replace'><bool>false</bool></edit>"
    "<edit name='autohint' mode='assign_replace'><bool>false</bool></edit>"
    "<edit name='hintstyle' mode='assign_replace'><const>hintnone</const></edit>"
    "<edit name='embolden' mode='assign_replace'><bool>false</bool></edit>"
    "<edit name='rgba' mode='assign_replace'><const>none</const></edit>"
    "<edit name='embeddedbitmap' mode='assign_replace'><bool>false</bool></edit>"
    "</match><match target='font'><test name='color'><bool>true</bool></test>"
    "<edit name='hinting' mode='assign_replace'><bool>true</bool></edit>"
    "<edit name='hintstyle' mode='assign_replace'><const>hintslight</const></edit>"
    "<edit name='embeddedbitmap' mode='assign_replace'><bool>true</bool></edit>"
    "</match></fontconfig>";

struct fonts *fonts_create(void)
{
    struct fonts *fonts = g_new0(struct fonts, 1);
    pthread_mutex_init(&fonts->lock, NULL);
    fonts->maps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    fonts->unpacked = g_array_new(false, false, sizeof(int));
    fonts->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return fonts;
}

void fonts_destroy(struct fonts *fonts)
{
    g_hash_table_destroy(fonts->maps);
    for (guint i = 0; i < fonts->unpacked->len; i++)
        close(g_array_index(fonts->unpacked, int, i));
    g_array_unref(fonts->unpacked);
    g_hash_table_destroy(fonts->stamps);
    if (fonts->web)
        FcFontSetDestroy(fonts->web);
    pthread_mutex_destroy(&fonts->lock);
    g_free(fonts);
}

static gboolean is_changed(void *path, void *stamp, void *user)
{
    (void)user;
    return file_stamp(path) != *(uint64_t *)stamp;
}

static gboolean names_changed_file(void *key, void *map, void *stamps)
{
    (void)map;
    g_auto(GStrv) files = g_strsplit(key, "\n", 0);
    for (char **file = files; *file; file++)
        if (**file && !g_hash_table_contains(stamps, *file))
            return true;
    return false;
}

void fonts_refresh(struct fonts *fonts)
{
    fonts->has_changed |= g_hash_table_foreach_remove(fonts->stamps, is_changed, NULL) > 0;
    g_hash_table_foreach_remove(fonts->maps, names_changed_file, fonts->stamps);
}

void fonts_lock(struct fonts *fonts)
{
    pthread_mutex_lock(&fonts->lock);
}

void fonts_unlock(struct fonts *fonts)
{
    pthread_mutex_unlock(&fonts->lock);
}

// A file's fonts go by a name of their own, so that no other of their family can take their place.
static char *name_file(const char *path)
{
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, path, -1);
}

static bool add_file(struct fonts *fonts, FcConfig *config, const char *path, struct error *error)
{
    uint64_t stamp = file_stamp(path);
    if (!g_hash_table_contains(fonts->stamps, path))
        g_hash_table_insert(fonts->stamps, g_strdup(path), g_memdup2(&stamp, sizeof stamp));
    int file = file_open(path, error);
    if (file < 0)
        return false;
    bool is_packed = web_font_is_in(file);
    // Cairo knows a face by its file's name, so a changed file needs a new one.
    int unpacked = is_packed ? web_font_unpack(path) : fonts->has_changed ? dup(file) : -1;
    close(file);
    if (unpacked >= 0)
        g_array_append_val(fonts->unpacked, unpacked);
    g_autofree char *plain =
        is_packed || unpacked >= 0 ? g_strdup_printf("/proc/self/fd/%d", unpacked) : g_strdup(path);
    FcFontSet *set = FcConfigGetFonts(config, FcSetApplication);
    int first = set ? set->nfont : 0;
    FcConfigAppFontAddFile(config, (const FcChar8 *)plain);
    set = FcConfigGetFonts(config, FcSetApplication);
    if (!set || set->nfont == first)
        return error_set(error, STATUS_BAD_INPUT, "%s: %s", path,
                         is_packed
                             ? "can't unpack this WOFF font; if it is whole, convert it to TrueType"
                             : "not a TrueType, OpenType or WOFF font");
    g_autofree char *name = name_file(path);
    for (int i = first; i < set->nfont; i++) {
        FcPatternDel(set->fonts[i], FC_FAMILY);
        FcPatternDel(set->fonts[i], FC_FAMILYLANG);
        FcPatternAddString(set->fonts[i], FC_FAMILY, (const FcChar8 *)name);
    }
    return true;
}

static FcConfig *load_config(struct fonts *fonts, const char *const *files, struct error *error)
{
    bool installed = g_strv_contains(files, "");
    FcConfig *config = installed ? FcInitLoadConfigAndFonts() : FcConfigCreate();
    if (!config) {
        error_set(error, STATUS_BAD_INPUT, "can't load fontconfig's list of fonts");
        return NULL;
    }
    if (installed) {
        g_clear_pointer(&fonts->web, FcFontSetDestroy);
        fonts->web = web_fonts_withdraw(config);
    }
    for (; *files; files++) {
        if (**files && !add_file(fonts, config, *files, error)) {
            FcConfigDestroy(config);
            return NULL;
        }
    }
    FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)rules, FcTrue);
    return config;
}

static PangoFontMap *find_map(struct fonts *fonts, const struct text *text, struct error *error)
{
    const char *files[PICTURE_MAX_PARTS + 1] = {0};
    for (int i = 0, count = 0; i < text_span_count(text); i++) {
        const char *file = text_span(text, i)->font_file;
        if (!g_strv_contains(files, file ? file : ""))
            files[count++] = file ? file : "";
    }
    g_autofree char *key = g_strjoinv("\n", (char **)files);
    PangoFontMap *map = g_hash_table_lookup(fonts->maps, key);
    FcConfig *config = map ? NULL : load_config(fonts, files, error);
    if (!config)
        return map;
    map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);
    g_hash_table_insert(fonts->maps, g_steal_pointer(&key), map);
    return map;
}

static bool suggest_family(FcConfig *config, const char *family, struct error *error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const FcFontSet *set = FcConfigGetFonts(config, FcSetSystem);
    FcChar8 *name = NULL;
    for (int i = 0; set && i < set->nfont; i++)
        if (FcPatternGetString(set->fonts[i], FC_FAMILY, 0, &name) == FcResultMatch)
            g_ptr_array_add(names, name);
    g_ptr_array_add(names, NULL);
    const char *nearest = suggest_nearest(family, (const char *const *)names->pdata);
    if (nearest)
        return error_set(error, STATUS_BAD_INPUT,
                         "the font family \"%s\" is not installed; did you mean \"%s\"?", family,
                         nearest);
    return error_set(error, STATUS_BAD_INPUT,
                     "the font family \"%s\" is not installed; %s, or the path of a font file",
                     family,
                     strcmp(family, TEXT_DEFAULT_FAMILY) == 0
                         ? "install the package fonts-inter, or give another family as the font"
                         : "give one that `fc-list : family` shows");
}

// The file of one of a family's fonts, or NULL. Free it with g_free.
static char *find_family(FcConfig *config, FcFontSet *set, const char *family)
{
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcFontSet *found = FcFontSetList(config, &set, 1, pattern, NULL);
    FcChar8 *file = NULL;
    if (found && found->nfont > 0)
        FcPatternGetString(found->fonts[0], FC_FILE, 0, &file);
    char *path = g_strdup((const char *)file);
    if (found)
        FcFontSetDestroy(found);
    FcPatternDestroy(pattern);
    return path;
}

// Fontconfig always finds some font for a name, so ask whether any really has it.
static bool check_family(const struct fonts *fonts, FcConfig *config, const char *family,
                         struct error *error)
{
    g_autofree char *installed = find_family(config, FcConfigGetFonts(config, FcSetSystem), family);
    if (installed)
        return true;
    g_autofree char *packed = find_family(config, fonts->web, family);
    if (packed)
        return error_set(error, STATUS_BAD_INPUT,
                         "the font family \"%s\" is installed only as WOFF, which is read by its "
                         "path; give %s as the font",
                         family, packed);
    return suggest_family(config, family, error);
}

// A variable font may lean along an axis, which fontconfig takes no account of.
static void find_slant(PangoContext *context, PangoFontDescription *font, const struct text *text)
{
    g_autoptr(PangoFont) found = pango_context_load_font(context, font);
    if (!found)
        return;
    hb_face_t *face = hb_font_get_face(pango_font_get_hb_font(found));
    hb_ot_var_axis_info_t axis;
    bool has_italic = hb_ot_var_find_axis_info(face, HB_OT_TAG_VAR_AXIS_ITALIC, &axis);
    if (has_italic || hb_ot_var_find_axis_info(face, HB_OT_TAG_VAR_AXIS_SLANT, &axis)) {
        // The angle is counter-clockwise, and some fonts go much further than an italic does.
        double slant = axis.min_value < 0 ? MAX(axis.min_value, -15) : MIN(axis.max_value, 15);
        g_autofree char *setting =
            has_italic ? g_strdup("ital=1") : g_strdup_printf("slnt=%d", (int)slant);
        pango_font_description_set_variations(font, setting);
        pango_font_description_set_style(font, PANGO_STYLE_NORMAL);
        return;
    }
    g_autoptr(PangoFontDescription) real = pango_font_describe(found);
    if (text->font_file && pango_font_description_get_style(real) == PANGO_STYLE_NORMAL)
        warn("the font %s has no italic, so its letters stay upright", text->font_file);
}

static PangoContext *create_context(PangoFontMap *map)
{
    PangoContext *context = pango_font_map_create_context(map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

PangoLayout *fonts_create_layout(struct fonts *fonts, const struct text *text, struct error *error)
{
    PangoFontMap *map = find_map(fonts, text, error);
    if (!map)
        return NULL;
    PangoContext *context = create_context(map);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    return layout;
}

PangoFontDescription *fonts_describe(struct fonts *fonts, PangoContext *context,
                                     const struct text *span, double size, struct error *error)
{
    PangoFontMap *map = pango_context_get_font_map(context);
    FcConfig *config = pango_fc_font_map_get_config(PANGO_FC_FONT_MAP(map));
    if (!span->font_file && !check_family(fonts, config, span->family, error))
        return NULL;
    g_autofree char *file = span->font_file ? name_file(span->font_file) : NULL;
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, file ? file : span->family);
    pango_font_description_set_weight(font, span->weight);
    pango_font_description_set_style(font, span->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    if (span->italic)
        find_slant(context, font, span);
    return font;
}
