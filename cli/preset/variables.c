#include "cli/preset/variables.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_RESULT = 1 << 20 };

char *variables_substitute(const char *text, variable_lookup *lookup, void *user,
                           struct error *error)
{
    g_autoptr(GString) result = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (at[0] == '$' && at[1] == '{') {
            const char *brace = strchr(at, '}');
            if (!brace || brace == at + 2) {
                error_set(error, STATUS_BAD_INPUT,
                          "\"%.80s\" needs a name and a closing brace after ${; write $$ for a "
                          "plain dollar",
                          text);
                return NULL;
            }
            g_autofree char *name = g_strndup(at + 2, brace - at - 2);
            const char *value = lookup(user, name, result->len, error);
            if (!value)
                return NULL;
            g_string_append(result, value);
            at = brace;
        } else {
            g_string_append_c(result, *at);
            at += at[0] == '$' && at[1] == '$';
        }
        if (result->len > LONGEST_RESULT) {
            error_set(error, STATUS_BAD_INPUT, "with its variables, the text is over 1 MiB long");
            return NULL;
        }
    }
    return g_string_free(g_steal_pointer(&result), false);
}
