#include "cli/preset/json.h"

#include <string.h>

#define SPACE " \t\r\n"

static bool starts_as_map(const struct preset_source *source)
{
    return source->text[strspn(source->text, "\xef\xbb\xbf" SPACE)] == '{';
}

// Just past the closing quote, or NULL if the line has none.
static const char *string_end(const char *at)
{
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
        if ((unsigned char)*at < ' ')
            return NULL;
    }
    return at + 1;
}

bool json_is_plain(const struct preset_source *source)
{
    const char *at = starts_as_map(source) ? strchr(source->text, '{') : NULL;
    while (at && *at) {
        size_t length = strspn(at, "{}[]:,+-.0123456789eE" SPACE);
        if (g_str_has_prefix(at, "true") || g_str_has_prefix(at, "null"))
            length = 4;
        if (g_str_has_prefix(at, "false"))
            length = 5;
        at = length ? at + length : *at == '"' ? string_end(at) : NULL;
    }
    return at == source->text + source->size;
}

static bool read_escape(const char *text, guint64 least, guint64 *code)
{
    g_autofree char *digits = text[0] == '\\' && text[1] == 'u' ? g_strndup(text + 2, 4) : NULL;
    return digits && g_ascii_string_to_unsigned(digits, 16, least, least + 0x3ff, code, NULL);
}

// JSON escapes an emoji as two halves, which YAML refuses.
static void append_joined(GString *text, const char *at, const char *end)
{
    while (at < end) {
        guint64 high = 0, low = 0;
        int length = at[0] == '\\' && at[1] == '\\' ? 2 : 1;
        if (read_escape(at, 0xd800, &high) && read_escape(at + 6, 0xdc00, &low)) {
            g_string_append_printf(text, "\\U%08x",
                                   (unsigned)(0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff)));
            length = 12;
        } else {
            g_string_append_len(text, at, length);
        }
        at += length;
    }
}

// YAML refuses some characters unless they are escaped, and takes others for the end of a line.
static void append_string(GString *text, const char *start, const char *end)
{
    for (const char *at = start; at < end; at++) {
        gunichar letter = g_utf8_get_char_validated(at, end - at);
        if ((letter < 0x7f || letter > 0x9f) && (letter | 1) != 0x2029 && (letter | 1) != 0xffff)
            continue;
        append_joined(text, start, at);
        g_string_append_printf(text, "\\u%04x", letter);
        start = g_utf8_next_char(at);
    }
    append_joined(text, start, end);
}

GString *json_as_yaml(const struct preset_source *source)
{
    GString *text = g_string_sized_new(source->size);
    const char *at = source->text, *end = at + source->size, *moved = NULL;
    if (!starts_as_map(source))
        return g_string_append_len(text, at, (gssize)source->size);
    if (!json_is_plain(source)) {
        append_joined(text, at, end);
        return text;
    }
    while (at < end) {
        if (*at != '"') {
            g_string_append_c(text, *at == '\t' || at == moved ? ' ' : *at);
            at++;
            continue;
        }
        const char *after = string_end(at), *next = after + strspn(after, SPACE);
        append_string(text, at, after);
        // YAML wants a key's colon on the key's line.
        if (*next == ':' && after + strspn(after, " \t") < next) {
            g_string_append_c(text, ':');
            moved = next;
        }
        at = after;
    }
    return text;
}
