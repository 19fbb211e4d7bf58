// Decides what is an error and what only a warning.
#include "cli/base/warning.h"
#include "cli/preset/load.h"

#include <string.h>

static bool loads(const struct preset_source *source, const struct preset_options *options,
                  bool lenient, struct error *error)
{
    g_autoptr(GPtrArray) idle = g_ptr_array_new_with_free_func(g_free);
    struct preset *preset =
        preset_try(source, options, &(struct trial){lenient, .idle = idle}, error);
    bool loaded = preset;
    preset_destroy(preset);
    return loaded;
}

// The options with only the chosen settings, which are listed in `sets`.
static struct preset_options choose_sets(struct preset_options options, const bool *chosen,
                                         const char **sets)
{
    int count = 0;
    for (int i = 0; i < options.set_count; i++) {
        if (chosen[i])
            sets[count++] = options.sets[i];
    }
    options.sets = sets;
    options.set_count = count;
    return options;
}

static struct preset_source first_edition_of(const struct preset_source *source)
{
    return (struct preset_source){.name = source->name,
                                  .text = (char *)source->first_edition,
                                  .size = strlen(source->first_edition)};
}

// A built-in may have been rebuilt since a script was written for it. If the settings suit its
// first edition, it takes as many of them as it still can.
static struct preset *load_rebuilt(const struct preset_source *source,
                                   const struct preset_options *options, struct trial *trial,
                                   struct error *error)
{
    struct preset_source first = first_edition_of(source);
    struct error other;
    if (!loads(&first, options, false, &other))
        return NULL;
    trial->lenient = true;
    struct preset *preset = preset_try(source, options, trial, error);
    if (preset)
        return preset;

    int count = options->set_count;
    bool *chosen = g_new0(bool, count);
    const char **sets = g_new0(const char *, count);
    struct error *reasons = g_new0(struct error, count);
    // One setting may rest on a later one, so those that failed get another turn.
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < count; i++) {
            if (chosen[i])
                continue;
            chosen[i] = true;
            struct preset_options some = choose_sets(*options, chosen, sets);
            chosen[i] = loads(source, &some, true, &reasons[i]);
            grew |= chosen[i];
        }
    }
    struct preset_options kept = choose_sets(*options, chosen, sets);
    preset = preset_try(source, &kept, trial, error);
    for (int i = 0; preset && i < count; i++) {
        if (!chosen[i])
            warn("--set %.200s is left out, since \"%s\" has been rebuilt (%s)", options->sets[i],
                 source->name, reasons[i].message);
    }
    g_free(chosen);
    g_free(sets);
    g_free(reasons);
    return preset;
}

// Gives a built-in's first edition in its place, if the pipeline can draw only that.
static struct preset *suit_pipeline(struct preset *preset, const struct preset_source *source,
                                    const struct preset_options *options)
{
    struct error ignored;
    if (pipeline_accepts(options->pipeline, &preset->scene, &ignored))
        return preset;
    struct preset_source text = first_edition_of(source);
    g_autoptr(GPtrArray) idle = g_ptr_array_new_with_free_func(g_free);
    struct preset *first = preset_try(&text, options, &(struct trial){.idle = idle}, &ignored);
    if (!first || !pipeline_accepts(options->pipeline, &first->scene, &ignored)) {
        preset_destroy(first);
        return preset;
    }
    warn("--pipeline raster can't draw \"%s\" as it is now, and draws its version 1", source->name);
    preset_destroy(preset);
    return first;
}

// The first of the idle keys that is so in the file itself, without --set, or NULL.
static const char *idle_in_file(const struct preset_source *source, struct preset_options options,
                                GPtrArray *idle)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(g_free);
    struct error ignored;
    options.set_count = 0;
    preset_destroy(preset_try(source, &options, &(struct trial){.idle = own}, &ignored));
    for (guint i = 0; i < idle->len; i++) {
        if (g_ptr_array_find_with_equal_func(own, idle->pdata[i], g_str_equal, NULL))
            return idle->pdata[i];
    }
    return NULL;
}

// A message quotes the user's text, which may be cut short or hold a terminal's control codes.
static void make_printable(struct error *error)
{
    g_autofree char *valid = g_utf8_make_valid(error->message, -1);
    const char *end = NULL;
    g_utf8_validate(valid, (gssize)MIN(strlen(valid), sizeof error->message - 1), &end);
    g_strlcpy(error->message, valid, end - valid + 1);
    for (char *letter = error->message; *letter; letter++) {
        if (g_ascii_iscntrl(*letter))
            *letter = ' ';
    }
}

struct preset *preset_load(const struct preset_source *source, const struct preset_options *options,
                           struct error *error)
{
    g_autoptr(GPtrArray) idle = g_ptr_array_new_with_free_func(g_free);
    struct trial trial = {.idle = idle};
    struct preset *preset = preset_try(source, options, &trial, error);
    if (!preset && source->first_edition && options->set_count)
        preset = load_rebuilt(source, options, &trial, error);
    if (preset && source->first_edition)
        preset = suit_pipeline(preset, source, options);

    bool strict = preset && idle->len && trial.version >= 2 && !source->first_edition;
    const char *fault = strict ? idle_in_file(source, *options, idle) : NULL;
    if (fault) {
        error_set(error, STATUS_BAD_INPUT, "%s", fault);
        g_clear_pointer(&preset, preset_destroy);
    }
    if (!preset) {
        make_printable(error);
        if (strlen(error->message) + strlen(trial.excerpt) < sizeof error->message)
            g_strlcat(error->message, trial.excerpt, sizeof error->message);
    } else if (!preset->audio.path && listener_was_asked(preset->listener))
        warn("%s: there is no track, so the scene hears silence; give \"audio:\" or --audio",
             source->name);
    for (guint i = 0; preset && i < idle->len; i++)
        warn("%s", (const char *)idle->pdata[i]);
    return preset;
}
