#include "cli/compare/result_files.h"

#include "cli/base/overwrite.h"
#include "cli/base/staged.h"
#include "cli/base/warning.h"
#include "cli/compare/explain.h"
#include "cli/compare/folder_tree.h"
#include "cli/compare/junit.h"
#include "cli/compare/report.h"
#include "cli/compare/summary_json.h"

#include <sys/stat.h>

const struct flag result_flags[] = {
    {"json", FLAG_SWITCH, offsetof(struct result_options, json),
     .help = "Print the result as JSON"},
    {"junit", FLAG_TEXT, offsetof(struct result_options, junit), .value = "FILE",
     .offer = OFFER_FILE, .help = "Write the result as JUnit XML"},
    {"report", FLAG_TEXT, offsetof(struct result_options, report), .value = "FILE",
     .offer = OFFER_FILE,
     .help = "Write one HTML page, with a plot of the error and the worst frames"},
    {"diff", FLAG_TEXT, offsetof(struct result_options, diff), .value = "FOLDER",
     .offer = OFFER_FOLDER, .help = "Write a heat map of each frame that changed"},
    {0},
};

static bool is_same_file(const char *a, const char *b)
{
    if (!a || !b)
        return false;
    // Missing folders are made before a file is written, so a path may lead through one.
    g_autofree char *one = path_resolve(a), *other = path_resolve(b);
    struct stat first, second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool lies_in(const char *path, const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(path);
    return is_same_file(parent, folder);
}

// The rest of a path that is somewhere below a folder, or NULL. Free it with g_free.
static char *path_below(const char *path, const char *folder)
{
    if (!path || !folder)
        return NULL;
    g_autofree char *inner = path_resolve(path), *outer = path_resolve(folder);
    size_t length = strcmp(outer, "/") == 0 ? 0 : strlen(outer);
    return g_str_has_prefix(inner, outer) && inner[length] == '/' ? g_strdup(inner + length + 1)
                                                                  : NULL;
}

static bool is_png_below(const char *path, const char *folder)
{
    g_autofree char *rest = path_below(path, folder);
    return rest && name_has_extension(rest, (const char *[]){".png", NULL});
}

static bool file_replaces(const char *path, const struct source *source)
{
    for (int i = 0; i < source->input_count; i++)
        if (is_same_file(path, source->inputs[i]))
            return true;
    return (lies_in(path, source->folder) &&
            name_has_extension(path, (const char *[]){".png", NULL})) ||
           is_png_below(path, source->folder);
}

static bool heat_maps_replace(const char *folder, const struct source *source)
{
    for (int i = 0; i < source->input_count; i++)
        if (lies_in(source->inputs[i], folder) &&
            g_regex_match_simple("(^|/)[0-9]{4,}\\.png$", source->inputs[i], G_REGEX_RAW, 0))
            return true;
    // The maps of a subfolder's frames go into a subfolder of the same name.
    g_autofree char *rest = path_below(source->folder, folder);
    g_autofree char *mirrored = rest ? g_build_filename(source->folder, rest, NULL) : NULL;
    return is_same_file(folder, source->folder) ||
           (mirrored && g_file_test(mirrored, G_FILE_TEST_IS_DIR));
}

static void warn_of_older_maps(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        count += name_is_visible_png(name);
    if (count)
        warn("--diff %s already holds %d PNG%s; those of frames that now match will stay", folder,
             count, count == 1 ? "" : "s");
}

bool results_prepare(const struct result_options *options, struct source *const sources[2],
                     struct error *error)
{
    const char *files[] = {options->junit, options->report};
    g_autofree char *junit = files[0] ? path_resolve(files[0]) : NULL;
    g_autofree char *report = files[1] ? path_resolve(files[1]) : NULL;
    if (junit && g_strcmp0(junit, report) == 0)
        return error_set(error, STATUS_BAD_INPUT, "--junit and --report are both %s", files[0]);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < 2; i++)
            if (files[i] && file_replaces(files[i], sources[side]))
                return error_set(error, STATUS_BAD_INPUT,
                                 "%s: this would replace an input; choose another name", files[i]);
        if (options->diff && heat_maps_replace(options->diff, sources[side]))
            return error_set(error, STATUS_BAD_INPUT,
                             "--diff %s: heat maps could replace an input; choose another folder",
                             options->diff);
    }
    for (int i = 0; i < 2; i++)
        if (is_png_below(files[i], options->diff))
            return error_set(error, STATUS_BAD_INPUT,
                             "%s: this could replace a heat map; choose another name", files[i]);
    if (options->diff && !staged_prepare_folder(options->diff, error))
        return false;
    if (options->diff)
        warn_of_older_maps(options->diff);
    return staged_check(files[0], error) && staged_check(files[1], error);
}

bool results_write(const struct result_options *options, const struct summary *summary,
                   double seconds, struct error *error)
{
    if (options->json) {
        cJSON *json = json_of_summary(summary);
        g_autofree char *text = cJSON_Print(json);
        puts(text);
        cJSON_Delete(json);
    } else {
        g_autofree char *text = explain_all(summary);
        fputs(text, stdout);
    }
    return (!options->junit || junit_save(options->junit, summary, seconds, error)) &&
           (!options->report || report_save(options->report, summary, error));
}
