#include "cli/preview/mistake.h"

#include "cli/preview/page_choices.h"

#include <glib.h>

enum { LINES_BEFORE = 2, LINES_AFTER = 1, LONGEST_LINE = 400 };

static void add_lines(cJSON *mistake, const char *text, long line)
{
    long first = MAX(line - LINES_BEFORE, 1);
    cJSON_AddNumberToObject(mistake, "first", (double)first);
    cJSON *lines = cJSON_AddArrayToObject(mistake, "lines");
    for (long number = 1; *text && number <= line + LINES_AFTER; number++) {
        if (number >= first) {
            g_autofree char *shown = g_strndup(text, MIN(strcspn(text, "\r\n"), LONGEST_LINE));
            cJSON_AddItemToArray(lines, json_of_text(shown));
        }
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
}

cJSON *mistake_describe(const struct error *error, const struct preset_source *source)
{
    cJSON *mistake = cJSON_CreateObject();
    cJSON_AddItemToObject(mistake, "message", json_of_text(error->message));
    if (!source || !g_str_has_prefix(error->message, source->name))
        return mistake;
    const char *place = error->message + strlen(source->name);
    char *end = NULL;
    long line = *place == ':' ? strtol(place + 1, &end, 10) : 0;
    if (line <= 0 || line > PRESET_MAX_BYTES || *end != ':')
        return mistake;
    cJSON_AddNumberToObject(mistake, "line", (double)line);
    cJSON_AddNumberToObject(mistake, "column", (double)strtol(end + 1, NULL, 10));
    add_lines(mistake, source->text, line);
    return mistake;
}
