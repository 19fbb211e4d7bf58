#include "cli/base/flag.h"

#include "cli/base/parse.h"
#include "cli/base/suggest.h"

#include <glib.h>

void words_add(struct words *words, const char *word)
{
    words->items = g_renew(const char *, words->items, words->count + 2);
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

static bool store_choice(const struct flag *flag, const char *text, int *index, struct error *error)
{
    for (*index = 0; flag->choices[*index]; ++*index)
        if (strcmp(flag->choices[*index], text) == 0)
            return true;
    error_set(error, STATUS_BAD_INPUT, "unknown value \"%s\"", text);
    return suggest_in_error(error, text, flag->choices);
}

static bool store(const struct flag *flag, const char *text, void *field, struct error *error)
{
    switch (flag->type) {
    case FLAG_SWITCH:
        *(bool *)field = true;
        return true;
    case FLAG_TEXT:
        *(const char **)field = text;
        return true;
    case FLAG_LIST:
        words_add(field, text);
        return true;
    case FLAG_INTEGER:
        return parse_integer(text, (int64_t)flag->min,
                             flag->max >= 0x1p63 ? INT64_MAX : (int64_t)flag->max, field, error);
    case FLAG_CHOICE:
        return store_choice(flag, text, field, error);
    default:
        return flag->parse(text, field, error);
    }
}

bool flag_store(const struct flag *flag, const char *text, void *group, struct error *error)
{
    if (flag->type != FLAG_SWITCH && !*text)
        return error_set(error, STATUS_BAD_INPUT, "--%s has an empty value", flag->name);
    return store(flag, text, (char *)group + flag->offset, error) ||
           error_prefix(error, "--%s: ", flag->name);
}
