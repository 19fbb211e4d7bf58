#include "cli/media/fonts.h"

#include "cli/base/suggest.h"
#include "cli/media/file.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <pthread.h>
#include <unistd.h>

struct fonts {
    pthread_mutex_t lock;
    GHashTable *maps; // from a font file's path, or "" for the installed fonts, to a PangoFontMap
};

// Read after the user's own rules, so that the desktop's settings don't reach the pixels. Colour
// emoji are bitmaps, which Cairo only loads with some hinting on.
static const char rules[] =
    "<fontconfig><match target='font'>"
    "<edit name='antialias' mode='assign_replace'><bool>true</bool></edit>"
    "<edit name='hinting' mode='assign_replace'><bool>false</bool></edit>"
    "<edit name='autohint' mode='assign_replace'><bool>false</bool></edit>"
    "<edit name='hintstyle' mode='assign_replace'><const>hintnone</const></edit>"
    "<edit name='rgba' mode='assign_replace'><const>none</const></edit>"
    "<edit name='embeddedbitmap' mode='assign_replace'><bool>false</bool></edit>"
    "</match><match target='font'><test name='color'><bool>true</bool></test>"
    "<edit name='hinting' mode='assign_replace'><bool>true</bool></edit>"
    "<edit name='hintstyle' mode='assign_replace'><const>hintslight</const></edit>"
    "<edit name='embeddedbitmap' mode='assign_replace'><bool>true</bool></edit>"
    "</match></fontconfig>";

struct fonts *fonts_create(void)
{
    struct fonts *fonts = g_new(struct fonts, 1);
    pthread_mutex_init(&fonts->lock, NULL);
    fonts->maps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    return fonts;
}

void fonts_destroy(struct fonts *fonts)
{
    g_hash_table_destroy(fonts->maps);
    pthread_mutex_destroy(&fonts->lock);
    g_free(fonts);
}

void fonts_lock(struct fonts *fonts)
{
    pthread_mutex_lock(&fonts->lock);
}

void fonts_unlock(struct fonts *fonts)
{
    pthread_mutex_unlock(&fonts->lock);
}

// A font file stands alone, so that no installed font of the same name can take its place.
static FcConfig *load_file(const char *path, struct error *error)
{
    int file = file_open(path, error);
    if (file < 0)
        return NULL;
    close(file);
    FcConfig *config = FcConfigCreate();
    if (FcConfigAppFontAddFile(config, (const FcChar8 *)path) &&
        FcConfigGetFonts(config, FcSetApplication)->nfont > 0)
        return config;
    FcConfigDestroy(config);
    error_set(error, STATUS_BAD_INPUT, "%s: not a TrueType, OpenType or WOFF font", path);
    return NULL;
}

static PangoFontMap *find_map(struct fonts *fonts, const char *path, struct error *error)
{
    PangoFontMap *map = g_hash_table_lookup(fonts->maps, path ? path : "");
    if (map)
        return map;
    FcConfig *config = path ? load_file(path, error) : FcInitLoadConfigAndFonts();
    if (!config) {
        if (!path)
            error_set(error, STATUS_BAD_INPUT, "can't load fontconfig's list of fonts");
        return NULL;
    }
    FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)rules, FcTrue);
    map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);
    g_hash_table_insert(fonts->maps, g_strdup(path ? path : ""), map);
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

// Fontconfig always finds some font for a name, so ask whether any really has it.
static bool check_family(FcConfig *config, const char *family, struct error *error)
{
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcFontSet *found = FcFontList(config, pattern, NULL);
    bool is_installed = found && found->nfont > 0;
    if (found)
        FcFontSetDestroy(found);
    FcPatternDestroy(pattern);
    return is_installed || suggest_family(config, family, error);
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

PangoLayout *fonts_create_layout(struct fonts *fonts, const struct text *text, int size,
                                 struct error *error)
{
    PangoFontMap *map = find_map(fonts, text->font_file, error);
    if (!map)
        return NULL;
    FcConfig *config = pango_fc_font_map_get_config(PANGO_FC_FONT_MAP(map));
    if (!text->font_file && !check_family(config, text->family, error))
        return NULL;
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_family(font, text->font_file ? "any" : text->family);
    pango_font_description_set_weight(font, text->weight);
    pango_font_description_set_style(font, text->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    PangoContext *context = create_context(map);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_font_description(layout, font);
    return layout;
}
