#include "cli/batch/log.h"

#include "cli/base/staged.h"

#include <cJSON.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

enum { LOG_VERSION = 1 };

static const char *const result_names[ROW_RESULT_COUNT] = {
    [ROW_DONE] = "done", [ROW_SKIPPED] = "skipped", [ROW_FAILED] = "failed"};

static bool refuse(const char *path, struct error *error)
{
    return error_set(error, STATUS_OUTPUT, "can't write the log %s: %s", path, g_strerror(errno));
}

int log_open(const char *path, struct error *error)
{
    bool piped = strcmp(path, "-") == 0;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!piped && access(path, F_OK) != 0 && !staged_prepare_folder(folder, error))
        return -1;
    int log =
        piped ? dup(STDOUT_FILENO) : open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (log < 0)
        refuse(path, error);
    return log;
}

// A path, or a message that quotes one, need not be UTF-8, but JSON must.
static cJSON *json_text(const char *bytes)
{
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    return cJSON_CreateString(text);
}

static char *make_line(const struct survey *survey, int row, enum row_result result, double seconds,
                       const struct error *failure)
{
    const struct csv_table *table = survey->batch->table;
    const struct row_plan *plan = &survey->rows[row];
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", LOG_VERSION);
    cJSON_AddNumberToObject(json, "row", row + 1);
    cJSON_AddNumberToObject(json, "line", table->rows[row].line);
    cJSON_AddStringToObject(json, "status", result_names[result]);
    cJSON *outputs = cJSON_AddArrayToObject(json, "outputs");
    for (char *const *name = plan->outputs; *name; name++)
        cJSON_AddItemToArray(outputs, json_text(*name));
    cJSON_AddNumberToObject(json, "frames", (double)plan->frames);
    cJSON_AddNumberToObject(json, "seconds", round(seconds * 1000) / 1000);
    if (failure)
        cJSON_AddItemToObject(json, "error", json_text(failure->message));
    g_autofree char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return g_strconcat(text, "\n", NULL);
}

bool log_row(int log, const struct survey *survey, int row, enum row_result result, double seconds,
             const struct error *failure, struct error *error)
{
    g_autofree char *line = make_line(survey, row, result, seconds, failure);
    size_t length = strlen(line);
    flock(log, LOCK_EX); // NFS needs it to append safely
    errno = ENOSPC;      // what a short write means
    bool written = write(log, line, length) == (ssize_t)length ||
                   refuse(survey->batch->options->log_path, error);
    flock(log, LOCK_UN);
    return written;
}
