#include "cli/batch/row_jobs.h"

#include "cli/base/pattern.h"
#include "cli/base/suggest.h"
#include "cli/base/warning.h"
#include "cli/preset/variables.h"

#include <glib.h>
#include <limits.h>
#include <stdio.h>

enum { ROW_DIGITS = 4, MOST_COLUMNS_LISTED = 40 };

// One row, while its values are being put in their places.
struct filling {
    const struct batch *batch;
    const struct table_row *row;
    char number[16];
    GPtrArray *strings;         // those to free
    GArray *variables;          // struct preset_variable
    GPtrArray *fed;             // the names of those that hold a column's value
    struct words names, shapes; // of the outputs

    // About the text last filled.
    bool from_column, begins_with_column;
};

// The preset doesn't say what it uses until it is loaded, but columns are matched loosely.
static void find_names(const char *text, GPtrArray *names)
{
    while ((text = strstr(text, "${"))) {
        text += 2;
        size_t length = strcspn(text, "}$\n");
        char *name = g_strndup(text, length);
        if (text[length] != '}' || g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_free(name);
        else
            g_ptr_array_add(names, name);
    }
}

struct batch *batch_create(const char *preset, const struct batch_options *options,
                           struct error *error)
{
    if (strcmp(preset, "-") == 0 && strcmp(options->rows_path, "-") == 0) {
        error_set(error, STATUS_BAD_INPUT, "the preset and --rows can't both be standard input");
        return NULL;
    }
    struct batch *batch = g_new0(struct batch, 1);
    batch->options = options;
    batch->stage = stage_create(&options->job.device, options->job.threads);
    batch->folder = g_path_get_dirname(options->rows_path);
    batch->source = preset_source_read(preset, error);
    batch->table = batch->source ? csv_table_read(options->rows_path, error) : NULL;
    if (!batch->table) {
        batch_destroy(batch);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new();
    g_autofree char *text = g_strndup(batch->source->text, batch->source->size);
    find_names(text, names);
    for (int i = 0; i < options->job.overrides.sets.count; i++)
        find_names(options->job.overrides.sets.items[i], names);
    g_ptr_array_add(names, NULL);
    batch->preset_names = (char **)g_ptr_array_free(names, false);
    return batch;
}

void batch_destroy(struct batch *batch)
{
    g_clear_pointer(&batch->source, preset_source_destroy);
    csv_table_destroy(batch->table);
    stage_destroy(batch->stage);
    g_strfreev(batch->preset_names);
    g_free(batch->folder);
    g_free(batch);
}

bool batch_blame(const struct batch *batch, int row, struct error *error)
{
    return error_prefix(error, "%s:%d: ", batch->table->name, batch->table->rows[row].line);
}

char *batch_list_columns(const struct batch *batch)
{
    GString *list = g_string_new(NULL);
    const char **name = batch->table->names;
    for (; *name && name < batch->table->names + MOST_COLUMNS_LISTED; name++)
        g_string_append_printf(list, "%s\"%s\"", list->len ? ", " : "", *name);
    if (*name)
        g_string_append(list, " and more");
    return g_string_free(list, false);
}

static bool is_given(const struct batch *batch, const char *name)
{
    const struct words *given = &batch->options->job.overrides.variables;
    for (int i = 0; i < given->count; i++)
        if (g_str_has_prefix(given->items[i], name) && given->items[i][strlen(name)] == '=')
            return true;
    int column;
    struct error later;
    return !csv_table_find_column(batch->table, name, &column, &later) || column >= 0;
}

void batch_warn_of_slips(const struct batch *batch)
{
    for (char *const *name = batch->preset_names; *name; name++) {
        const char *near = suggest_nearest(*name, batch->table->names);
        if (near && strcmp(*name, "row") != 0 && !is_given(batch, *name) &&
            !g_strv_contains((const char **)batch->preset_names, near))
            warn("no column fills ${%s}; is the column \"%s\" meant to?", *name, near);
    }
}

static char *keep(struct filling *filling, char *string)
{
    g_ptr_array_add(filling->strings, string);
    return string;
}

// The value is NULL if the name is neither a column nor "row".
static bool find_value(struct filling *filling, const char *name, const char **value,
                       bool *is_column, struct error *error)
{
    int column;
    if (!csv_table_find_column(filling->batch->table, name, &column, error))
        return false;
    if (column >= filling->row->count) {
        error_set(error, STATUS_BAD_INPUT, "this row ends before its \"%s\" column", name);
        return false;
    }
    *is_column = column >= 0;
    *value = *is_column ? table_row_cell(filling->row, column) : NULL;
    if (!*is_column && strcmp(name, "row") == 0)
        *value = filling->number;
    return true;
}

static const char *look_up(void *user, const char *name, size_t offset, struct error *error)
{
    struct filling *filling = user;
    const char *value;
    bool is_column;
    if (!find_value(filling, name, &value, &is_column, error))
        return NULL;
    if (!value) {
        g_autofree char *columns = batch_list_columns(filling->batch);
        error_set(error, STATUS_BAD_INPUT,
                  "there is no column \"%s\"; the header, which is line %d, has %s", name,
                  filling->batch->table->header.line, columns);
        return NULL;
    }
    filling->from_column |= is_column;
    filling->begins_with_column |= is_column && offset == 0 && *value;
    return value;
}

static const char *objection_to(const char *value)
{
    if (!*value)
        return "is empty";
    if (strchr(value, '/') || strcmp(value, "..") == 0)
        return "would lead to another folder; write folders in -o itself";
    for (; *value; value++)
        if (g_ascii_iscntrl(*value))
            return "has a line break or another control character";
    return NULL;
}

static const char *look_up_for_name(void *user, const char *name, size_t offset,
                                    struct error *error)
{
    struct filling *filling = user;
    const char *value = NULL;
    for (unsigned i = 0; i < filling->variables->len; i++) {
        const struct preset_variable *variable =
            &g_array_index(filling->variables, struct preset_variable, i);
        if (strcmp(variable->name, name) == 0)
            value = variable->value;
    }
    if (!value && !(value = look_up(user, name, offset, error)))
        return NULL;
    const char *objection = objection_to(value);
    if (objection) {
        g_autofree char *shown = g_strdelimit(g_strdup(value), "\n\t\033", ' ');
        error_set(error, STATUS_BAD_INPUT, "${%s} is \"%s\", which %s", name, shown, objection);
        return NULL;
    }
    return value;
}

// A value is never part of a pattern, whether it is C#, 50%d or the 4 of %04d.
static const char *look_up_for_shape(void *user, const char *name, size_t offset,
                                     struct error *error)
{
    const char *value = look_up_for_name(user, name, offset, error);
    return value ? keep(user, g_strnfill(strlen(value), PATTERN_TEXT)) : NULL;
}

static const char *fill(struct filling *filling, const char *text, variable_lookup *lookup,
                        struct error *error)
{
    filling->from_column = filling->begins_with_column = false;
    return keep(filling, variables_substitute(text, lookup, filling, error));
}

static int count_dot_parts(const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", 0);
    int count = 0;
    for (char **part = parts; *part; part++)
        count += strcmp(*part, ".") == 0 || strcmp(*part, "..") == 0;
    return count;
}

static bool check_name(const char *template, const char *name, struct error *error)
{
    if (strcmp(name, "-") == 0)
        return error_set(error, STATUS_BAD_INPUT, "a batch can't write to standard output");
    if (count_dot_parts(name) > count_dot_parts(template))
        return error_set(error, STATUS_BAD_INPUT, "%s would lead to another folder", name);
    for (const char *part = name; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        if (length > NAME_MAX)
            return error_set(error, STATUS_BAD_INPUT,
                             "a file's name holds at most %d bytes, and this one has %zu; use a "
                             "shorter column, or ${row}",
                             NAME_MAX, length);
        part += length;
    }
    return true;
}

static bool fill_names(struct filling *filling, struct error *error)
{
    const struct words *templates = &filling->batch->options->job.outputs;
    for (int i = 0; i < templates->count; i++) {
        const char *template = templates->items[i];
        const char *name = fill(filling, template, look_up_for_name, error);
        if (!name || !check_name(template, name, error))
            return error_prefix(error, "-o %s: ", template);
        words_add(&filling->names, name);
        words_add(&filling->shapes, fill(filling, template, look_up_for_shape, error));
    }
    return true;
}

static void add_variable(struct filling *filling, struct preset_variable variable, bool fed)
{
    unsigned earlier;
    if (g_ptr_array_find_with_equal_func(filling->fed, variable.name, g_str_equal, &earlier))
        g_ptr_array_remove_index(filling->fed, earlier);
    if (fed)
        g_ptr_array_add(filling->fed, (char *)variable.name);
    g_array_append_val(filling->variables, variable);
}

// Columns come first, so that --var wins.
static bool fill_variables(struct filling *filling, struct error *error)
{
    const struct batch *batch = filling->batch;
    for (char *const *name = batch->preset_names; *name; name++) {
        const char *value;
        bool is_column;
        if (!find_value(filling, *name, &value, &is_column, error))
            return false;
        if (value)
            add_variable(filling,
                         (struct preset_variable){*name, value, is_column ? batch->folder : NULL,
                                                  .optional = true},
                         is_column);
    }
    const struct words *given = &batch->options->job.overrides.variables;
    for (int i = 0; i < given->count; i++) {
        char *name;
        const char *text;
        if (!variable_split(given->items[i], &name, &text, error))
            return false;
        struct preset_variable variable = {keep(filling, name),
                                           .value = fill(filling, text, look_up, error)};
        if (!variable.value)
            return error_prefix(error, "--var %s: ", given->items[i]);
        variable.folder = filling->begins_with_column ? batch->folder : NULL;
        add_variable(filling, variable, filling->from_column);
    }
    return true;
}

static struct preset *load_preset(struct filling *filling, bool *reached, struct error *error)
{
    const struct batch *batch = filling->batch;
    const struct job_options *options = &batch->options->job;
    const char *audio =
        options->overrides.audio ? fill(filling, options->overrides.audio, look_up, error) : NULL;
    if (options->overrides.audio && !audio) {
        error_prefix(error, "--audio %s: ", options->overrides.audio);
        return NULL;
    }
    if (audio && filling->begins_with_column && !g_path_is_absolute(audio))
        audio = keep(filling, g_build_filename(batch->folder, audio, NULL));
    *reached = audio && filling->from_column;

    struct preset_options loading = {options->overrides.sets.items,
                                     options->overrides.sets.count,
                                     (struct preset_variable *)filling->variables->data,
                                     (int)filling->variables->len,
                                     .audio = audio,
                                     .pipeline = options->drawing.pipeline};
    struct preset *preset = preset_load(batch->source, &loading, error);
    for (unsigned i = 0; preset && i < filling->fed->len; i++)
        *reached |= preset_uses_variable(preset, filling->fed->pdata[i]);
    return preset;
}

// Fills the variables and the outputs' names. Call filling_free whatever the result.
static bool filling_start(struct filling *filling, const struct batch *batch, int row,
                          struct error *error)
{
    *filling = (struct filling){
        batch, &batch->table->rows[row], .strings = g_ptr_array_new_with_free_func(g_free),
        .variables = g_array_new(false, false, sizeof(struct preset_variable)),
        .fed = g_ptr_array_new()};
    int digits = snprintf(NULL, 0, "%d", batch->table->row_count);
    snprintf(filling->number, sizeof filling->number, "%0*d", CLAMP(digits, ROW_DIGITS, 10),
             row + 1);
    return fill_variables(filling, error) && fill_names(filling, error);
}

static void filling_free(struct filling *filling)
{
    g_ptr_array_unref(filling->strings);
    g_array_unref(filling->variables);
    g_ptr_array_unref(filling->fed);
    g_free(filling->names.items);
    g_free(filling->shapes.items);
}

struct job *batch_make_job(const struct batch *batch, int row, bool *reached, struct error *error)
{
    struct filling filling;
    struct preset *preset =
        filling_start(&filling, batch, row, error) ? load_preset(&filling, reached, error) : NULL;
    struct job_request request = {batch->stage,
                                  &batch->options->job,
                                  &filling.names,
                                  .threads = batch->stage->threads,
                                  .always_recorded = true,
                                  .shapes = filling.shapes.items};
    struct job *job = preset ? job_create(preset, &request, error) : NULL;
    filling_free(&filling);
    return job;
}

bool batch_name_outputs(const struct batch *batch, int row, output_visitor *visit, void *user,
                        struct error *error)
{
    struct filling filling;
    bool named = filling_start(&filling, batch, row, error);
    for (int i = 0; named && i < filling.names.count; i++) {
        const char *name = filling.names.items[i];
        struct pattern files = {0};
        if (output_names_sequence(name))
            named = pattern_parse_shaped(name, filling.shapes.items[i], &files, error) ||
                    error_prefix(error, "%s: ", name);
        else
            files.prefix = g_strdup(name);
        if (named)
            visit(user, row, i, name, &files);
        pattern_free(&files);
    }
    filling_free(&filling);
    return named;
}
