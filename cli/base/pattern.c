#include "cli/base/pattern.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

// The length of the number's placeholder that begins the text, or 0.
static size_t placeholder_length(const char *text, size_t *digits)
{
    if (text[0] == '#') {
        *digits = strspn(text, "#");
        return *digits >= 2 ? *digits : 0;
    }
    if (text[0] != '%')
        return 0;
    if (text[1] == 'd') {
        *digits = 1;
        return g_ascii_isalpha(text[2]) ? 0 : 2; // as in 100%done.png
    }
    size_t width = strspn(text + 1, "0123456789");
    if (text[1] != '0' || text[1 + width] != 'd')
        return 0;
    *digits = MAX(1, g_ascii_strtoull(text + 1, NULL, 10));
    return width + 2;
}

bool pattern_parse(const char *name, struct pattern *pattern, struct error *error)
{
    return pattern_parse_shaped(name, NULL, pattern, error);
}

bool pattern_parse_shaped(const char *name, const char *shape, struct pattern *pattern,
                          struct error *error)
{
    *pattern = (struct pattern){.prefix = g_strdup(name)};
    if (g_str_has_suffix(name, "/")) {
        pattern->suffix = g_strdup(".png");
        pattern->digits = 4;
        return true;
    }
    for (const char *at = basename(name); *at; at++) {
        size_t digits;
        size_t length = placeholder_length(shape ? shape + (at - name) : at, &digits);
        if (!length)
            continue;
        if (pattern->digits)
            return error_set(error, STATUS_BAD_INPUT,
                             "the name has two places for the frame's number; keep one");
        if (digits > PATTERN_MAX_DIGITS)
            return error_set(error, STATUS_BAD_INPUT, "a frame's number has %d digits at most",
                             PATTERN_MAX_DIGITS);
        pattern->prefix[at - name] = '\0';
        pattern->suffix = g_strdup(at + length);
        pattern->digits = (int)digits;
        at += length - 1;
    }
    return true;
}

void pattern_free(struct pattern *pattern)
{
    g_free(pattern->prefix);
    g_free(pattern->suffix);
    *pattern = (struct pattern){0};
}

char *pattern_path(const struct pattern *pattern, int64_t number)
{
    if (!pattern->digits)
        return g_strdup(pattern->prefix);
    return g_strdup_printf("%s%0*" PRId64 "%s", pattern->prefix, pattern->digits, number,
                           pattern->suffix);
}

char *pattern_folder(const struct pattern *pattern)
{
    return g_path_get_dirname(pattern->prefix);
}

bool pattern_matches(const struct pattern *pattern, const char *file_name, int64_t *number)
{
    if (!pattern->digits)
        return false;
    const char *prefix = basename(pattern->prefix);
    size_t fixed = strlen(prefix) + strlen(pattern->suffix), length = strlen(file_name);
    if (length < fixed + pattern->digits || length > fixed + PATTERN_MAX_DIGITS ||
        !g_str_has_prefix(file_name, prefix) || !g_str_has_suffix(file_name, pattern->suffix))
        return false;

    g_autofree char *digits = g_strndup(file_name + strlen(prefix), length - fixed);
    bool overpadded = length > fixed + pattern->digits && digits[0] == '0';
    *number = g_ascii_strtoll(digits, NULL, 10);
    return !overpadded && !digits[strspn(digits, G_CSET_DIGITS)];
}
