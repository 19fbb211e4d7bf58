// Reads one number, vector or colour, or a range of them.
#include "cli/base/parse.h"
#include "cli/preset/formula/formulas.h"
#include "cli/preset/picture_keys.h"

#include <math.h>
#include <string.h>

static bool parse_bounded(const struct key *key, const char *text, double *number,
                          struct error *error)
{
    if (!parse_number(text, number, error))
        return false;
    // Products of anything smaller could be subnormal floats, which differ between devices.
    if (fabs(*number) < 1e-9)
        *number = 0;
    if (*number >= key->least && *number <= key->most)
        return true;
    char least[G_ASCII_DTOSTR_BUF_SIZE], most[G_ASCII_DTOSTR_BUF_SIZE];
    return error_set(error, STATUS_BAD_INPUT, "%.80s is out of range; it must be from %s to %s%s",
                     text, g_ascii_formatd(least, sizeof least, "%.10g", key->least),
                     g_ascii_formatd(most, sizeof most, "%.10g", key->most),
                     key_is_picture_length(key)
                         ? ", as a share of the frame's shorter side: 0.05 is 54 pixels at 1080p"
                         : "");
}

static bool parse_end(const struct key *key, enum form form, const char *text, double *end,
                      struct error *error)
{
    if (form != FORM_COLOR)
        return parse_bounded(key, text, end, error);
    uint8_t rgba[4];
    if (!parse_color(text, rgba, error)) {
        const char *dot = strrchr(text, '.');
        if (dot && g_ascii_isalpha(dot[1]))
            g_strlcat(error->message, ". A background takes a file as {image: FILE}",
                      sizeof error->message);
        return false;
    }
    for (int i = 0; i < 4; i++)
        end[i] = rgba[i] / 255.0;
    return true;
}

static bool read_range(struct reader *reader, const struct key *key, enum form form, bool ranges,
                       const struct node *node, double *low, double *high)
{
    if (!reader_expect_text(reader, node, form == FORM_COLOR ? "a colour" : "a number"))
        return false;
    if (node_is_formula(node))
        return formula_read_constant(reader, key, form, node, low) &&
               memcpy(high, low, (form == FORM_COLOR ? 4 : 1) * sizeof *low);
    if (form != FORM_COLOR && key->type == KEY_VALUE && key->vary != VARY_CURVE &&
        formula_lacks_sign(reader, node->text))
        return reader_fail(reader, node,
                           "\"%.80s\" is not a number: a formula starts with =, as in \"= %.80s\"",
                           node->text, node->text);
    if (strstr(node->text, "...") || strstr(node->text, "\u2026"))
        return reader_fail(reader, node, "a range has two dots, as in 0..0.5");
    g_auto(GStrv) ends = g_strsplit(node->text, "..", 2);
    if (ends[1] && !ranges)
        return reader_fail(reader, node,
                           "this is the same for all particles, so it can't be a range");
    return (parse_end(key, form, g_strstrip(ends[0]), low, reader->error) &&
            parse_end(key, form, g_strstrip(ends[1] ? ends[1] : ends[0]), high, reader->error)) ||
           reader_blame(reader, node);
}

static bool read_vector(struct reader *reader, const struct key *key, bool ranges,
                        const struct node *node, struct value_entry *entry)
{
    if (node_is_formula(node))
        return formula_read_constant(reader, key, FORM_VECTOR, node, entry->low) &&
               memcpy(entry->high, entry->low, sizeof entry->low);
    if (node->kind == NODE_TEXT && key->fills) {
        for (int i = 0; i < key->fills; i++) {
            if (!read_range(reader, key, FORM_NUMBER, ranges, node, entry->low + i,
                            entry->high + i))
                return false;
        }
        return true;
    }
    if (node->kind == NODE_TEXT && key->is_angle && *node->text && !g_ascii_isalpha(*node->text))
        return reader_fail(
            reader, node,
            "expected [x, y] or [x, y, z], not %s; to turn in the frame, write [0, 0, %.40s]",
            node_describe(reader->arena, node), node->text);
    if (node->kind != NODE_LIST)
        return reader_fail(reader, node, "expected [x, y] or [x, y, z], not %s",
                           node_describe(reader->arena, node));
    if (node->count != 2 && node->count != 3)
        return reader_fail(reader, node, "expected [x, y] or [x, y, z], not a list of %d%s",
                           node->count,
                           node->maybe_decimal_commas ? "; write a point for a decimal comma" : "");
    entry->low[2] = entry->high[2] = key->flat_z;
    int i = 0;
    for (const struct node *item = node->first; item; item = item->next, i++) {
        if (!read_range(reader, key, FORM_NUMBER, ranges, item, entry->low + i, entry->high + i))
            return false;
    }
    return true;
}

bool entry_read(struct reader *reader, const struct key *key, enum form form, bool ranges,
                const struct node *node, struct value_entry *entry)
{
    return form == FORM_VECTOR
               ? read_vector(reader, key, ranges, node, entry)
               : read_range(reader, key, form, ranges, node, entry->low, entry->high);
}
