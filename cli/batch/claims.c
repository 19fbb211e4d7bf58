#include "cli/batch/claims.h"

#include "cli/base/overwrite.h"
#include "cli/base/pattern.h"

#include <glib.h>
#include <pthread.h>

enum { NO_ROW = -1 };

// One output of one row.
struct claim {
    int row, order;
    char *name;
    struct pattern files; // with the folder resolved
};

struct claims {
    const struct batch *batch;
    char *working_folder;
    pthread_mutex_t lock;
    GHashTable *inputs; // resolved path -> as written
    GArray *outputs;
    int64_t frame_count; // of the longest row
};

static void claim_clear(void *claim)
{
    g_free(((struct claim *)claim)->name);
    pattern_free(&((struct claim *)claim)->files);
}

static void add_input(struct claims *claims, const char *path)
{
    char *resolved = path_resolve(path);
    pthread_mutex_lock(&claims->lock);
    g_hash_table_insert(claims->inputs, resolved, g_strdup(path));
    pthread_mutex_unlock(&claims->lock);
}

// The files' prefix as an absolute path. Following links costs calls to the file system.
static char *spell_prefix(const struct claims *claims, const struct pattern *files, bool follow)
{
    g_autofree char *path = files->digits ? pattern_folder(files) : g_strdup(files->prefix);
    g_autofree char *whole =
        follow ? path_resolve(path) : g_canonicalize_filename(path, claims->working_folder);
    return files->digits ? g_strconcat(whole, "/", basename(files->prefix), NULL)
                         : g_steal_pointer(&whole);
}

static void add_claim(struct claims *claims, int row, int order, const char *name,
                      const struct pattern *files, const char *prefix)
{
    struct claim claim = {
        row, order, g_strdup(name), {g_strdup(prefix), g_strdup(files->suffix), files->digits}};
    pthread_mutex_lock(&claims->lock);
    g_array_append_val(claims->outputs, claim);
    pthread_mutex_unlock(&claims->lock);
}

static void add_as_written(void *claims, int row, int order, const char *name,
                           const struct pattern *files)
{
    g_autofree char *prefix = spell_prefix(claims, files, false);
    add_claim(claims, row, order, name, files, prefix);
}

// Under both spellings, to meet other shards' rows, whose links aren't followed.
static void add_output(struct claims *claims, int row, int order, const char *name,
                       const struct pattern *files)
{
    g_autofree char *written = spell_prefix(claims, files, false);
    g_autofree char *resolved = spell_prefix(claims, files, true);
    add_claim(claims, row, order, name, files, resolved);
    if (claims->batch->options->job.shard.count && strcmp(written, resolved) != 0)
        add_claim(claims, row, order, name, files, written);
}

struct claims *claims_create(const struct batch *batch)
{
    struct claims *claims = g_new(struct claims, 1);
    *claims = (struct claims){batch, path_resolve("."), .lock = PTHREAD_MUTEX_INITIALIZER};
    claims->inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    claims->outputs = g_array_new(false, false, sizeof(struct claim));
    g_array_set_clear_func(claims->outputs, claim_clear);

    const struct batch_options *options = batch->options;
    if (strcmp(options->rows_path, "-") != 0)
        add_input(claims, options->rows_path);
    const char *const reports[] = {options->log_path, options->job.stats_path};
    for (int i = 0; i < (int)G_N_ELEMENTS(reports); i++)
        if (reports[i] && strcmp(reports[i], "-") != 0)
            add_output(claims, NO_ROW, i, reports[i],
                       &(struct pattern){.prefix = (char *)reports[i]});
    return claims;
}

void claims_destroy(struct claims *claims)
{
    g_array_unref(claims->outputs);
    g_hash_table_unref(claims->inputs);
    g_free(claims->working_folder);
    g_free(claims);
}

bool claims_add_names(struct claims *claims, int row, struct error *error)
{
    return batch_name_outputs(claims->batch, row, add_as_written, claims, error);
}

void claims_add_inputs(struct claims *claims, const struct job *job)
{
    for (int i = 0; i < job->show->preset->input_count; i++)
        add_input(claims, job->show->preset->inputs[i]);
}

void claims_add(struct claims *claims, int row, const struct job *job)
{
    claims_add_inputs(claims, job);
    for (int i = 0; i < job->destination_count; i++)
        add_output(claims, row, i, job->destinations[i].name,
                   output_files(job->destinations[i].output));
    pthread_mutex_lock(&claims->lock);
    claims->frame_count = MAX(claims->frame_count, job->clip.frame_count);
    pthread_mutex_unlock(&claims->lock);
}

static int compare_claims(const void *first, const void *second)
{
    const struct claim *a = first, *b = second;
    return a->row != b->row ? a->row - b->row : a->order - b->order;
}

static bool blame(const struct claims *claims, const struct claim *claim, struct error *error)
{
    return claim->row != NO_ROW && batch_blame(claims->batch, claim->row, error);
}

static bool refuse_collision(const struct claims *claims, const struct claim *a,
                             const struct claim *b, struct error *error)
{
    const struct claim *earlier = MIN(a, b), *later = MAX(a, b);
    if (earlier->row == NO_ROW)
        error_set(error, STATUS_BAD_INPUT, "%s would be written twice", later->name);
    else
        error_set(error, STATUS_BAD_INPUT,
                  "%s collides with the output of line %d; put ${row}, or a column that differs in "
                  "every row, in -o, and write it in single quotes",
                  later->name, claims->batch->table->rows[earlier->row].line);
    return blame(claims, later, error);
}

// The claim, other than `except`, that writes a file. `index` gives the claims for each prefix.
// A number may begin at any digit of the name, as frame 10 of "1%d" meets frame 0 of "11%d".
static const struct claim *find_writer(const struct claims *claims, GHashTable *index,
                                       const char *path, const struct claim *except)
{
    const char *name = basename(path);
    for (const char *at = name + strlen(name); at >= name; at--) {
        if (*at && !g_ascii_isdigit(*at))
            continue;
        g_autofree char *prefix = g_strndup(path, at - path);
        const GPtrArray *list = g_hash_table_lookup(index, prefix);
        for (unsigned i = 0; list && i < list->len; i++) {
            const struct claim *claim = list->pdata[i];
            int64_t number;
            bool writes = claim->files.digits ? pattern_matches(&claim->files, name, &number) &&
                                                    number < claims->frame_count
                                              : !*at;
            if (writes && claim != except)
                return claim;
        }
    }
    return NULL;
}

static GHashTable *make_index(const struct claims *claims)
{
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < claims->outputs->len; i++) {
        struct claim *claim = &g_array_index(claims->outputs, struct claim, i);
        if (!g_hash_table_contains(index, claim->files.prefix))
            g_hash_table_insert(index, claim->files.prefix, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(index, claim->files.prefix), claim);
    }
    return index;
}

bool claims_check(struct claims *claims, struct error *error)
{
    g_array_sort(claims->outputs, compare_claims);
    g_autoptr(GHashTable) index = make_index(claims);

    // Where two sequences meet, one's first frame is among the other's.
    for (unsigned i = 0; i < claims->outputs->len; i++) {
        const struct claim *claim = &g_array_index(claims->outputs, struct claim, i);
        g_autofree char *first = pattern_path(&claim->files, 0);
        const struct claim *rival = find_writer(claims, index, first, claim);
        if (rival)
            return refuse_collision(claims, claim, rival, error);
    }

    g_autoptr(GList) inputs =
        g_list_sort(g_hash_table_get_keys(claims->inputs), (GCompareFunc)strcmp);
    for (const GList *input = inputs; input; input = input->next) {
        const struct claim *writer = find_writer(claims, index, input->data, NULL);
        if (writer) {
            overwrite_refuse(writer->name, g_hash_table_lookup(claims->inputs, input->data), error);
            return blame(claims, writer, error);
        }
    }
    return true;
}
