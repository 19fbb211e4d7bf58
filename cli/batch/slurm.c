#include "cli/batch/slurm.h"

#include <gio/gio.h>
#include <inttypes.h>
#include <string.h>

static const char plain_characters[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,:/@%";

static void append_word(GString *script, const char *word)
{
    if (script->str[script->len - 1] != '\n')
        g_string_append_c(script, ' ');
    if (*word && !word[strspn(word, plain_characters)]) {
        g_string_append(script, word);
        return;
    }
    g_autofree char *quoted = g_shell_quote(word);
    g_autoptr(GString) text = g_string_new(quoted);
    // sbatch knows no quoting: it refuses CR LF, and obeys any line that starts like a directive.
    g_string_replace(text, "\n", "''\n''", 0);
    g_string_append(script, text->str);
}

static GString *script_begin(const char *name, const char *directives, const char *folder)
{
    GString *script = g_string_new("#!/bin/sh\n");
    g_string_append_printf(script, "#SBATCH --job-name=motes-%s\n%s", name, directives);
    g_string_append(script, "#SBATCH --requeue\n#SBATCH --open-mode=append\ncd");
    append_word(script, folder);
    g_string_append(script, " || exit\n");
    return script;
}

char *slurm_array_script(struct slurm_site site, const struct slurm_array *array)
{
    g_autoptr(GString) range = g_string_new(NULL);
    g_string_printf(range, "#SBATCH --array=1-%" PRId64, array->tasks);
    if (array->max_running)
        g_string_append_printf(range, "%%%" PRId64, array->max_running);
    g_string_append_c(range, '\n');

    GString *script = script_begin(array->command, range->str, site.folder);
    g_string_append(script, "exec");
    append_word(script, site.program);
    append_word(script, array->command);
    for (int i = 0; i < array->arguments.count; i++)
        append_word(script, array->arguments.items[i]);
    g_string_append_printf(script, " --shard \"$SLURM_ARRAY_TASK_ID/%" PRId64 "\"%s\n",
                           array->tasks, array->resumes ? "" : " --resume");
    return g_string_free(script, false);
}

char *slurm_join_script(struct slurm_site site, struct words outputs)
{
    GString *script = script_begin("join", "", site.folder);
    g_string_append(script, "status=0\n");
    for (int i = 0; i < outputs.count; i++) {
        append_word(script, site.program);
        g_string_append(script, " join --clean --");
        append_word(script, outputs.items[i]);
        g_string_append(script, " || status=$?\n");
    }
    g_string_append(script, "exit $status\n");
    return g_string_free(script, false);
}

// "ID" or "ID;CLUSTER", on a line of its own: a site's wrapper may print others.
static bool read_reply(const char *reply, struct slurm_job *job, struct error *error)
{
    g_autoptr(GRegex) form =
        g_regex_new("^([0-9]+)(?:;(\\S+))?\\s*$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, reply, 0, &match))
        return error_set(error, STATUS_BAD_INPUT, "sbatch gave no job id");
    g_autofree char *id = g_match_info_fetch(match, 1), *cluster = g_match_info_fetch(match, 2);
    g_strlcpy(job->id, id, sizeof job->id);
    g_strlcpy(job->cluster, cluster ? cluster : "", sizeof job->cluster);
    return true;
}

static bool sbatch_run(const char *const *command, const char *script, struct slurm_job *job,
                       struct error *error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) input = g_bytes_new_static(script, strlen(script));
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GSubprocess) sbatch = g_subprocess_newv(
        command, G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &failure);
    if (!sbatch)
        return error_set(
            error, STATUS_BAD_INPUT,
            "can't run sbatch: %s; submit from a Slurm cluster's login node, or print the "
            "script with --dry-run",
            failure->message);
    if (!g_subprocess_communicate(sbatch, input, NULL, &output, NULL, NULL) ||
        !g_subprocess_get_successful(sbatch))
        return error_set(error, STATUS_BAD_INPUT, "sbatch reported a failure");
    size_t size = 0;
    const char *text = g_bytes_get_data(output, &size);
    g_autofree char *reply = g_strndup(size ? text : "", size);
    return read_reply(reply, job, error);
}

bool slurm_send(const char *script, struct words options, const struct slurm_job *after,
                struct slurm_job *job, struct error *error)
{
    g_autofree char *dependency =
        after ? g_strconcat("--dependency=afterok:", after->id, NULL) : NULL;
    g_autofree char *cluster = after ? g_strconcat("--clusters=", after->cluster, NULL) : NULL;
    struct words command = {0};
    words_add(&command, "sbatch");
    for (int i = 0; i < options.count; i++)
        words_add(&command, options.items[i]);
    words_add(&command, "--parsable");
    if (after) {
        words_add(&command, dependency);
        words_add(&command, "--kill-on-invalid-dep=yes");
    }
    // An id means something only in its own cluster. The last such option wins.
    if (after && *after->cluster)
        words_add(&command, cluster);
    bool sent = sbatch_run(command.items, script, job, error);
    g_free(command.items);
    return sent;
}
