#include "gles/device/table.h"

#include "gles/device/storage.h"
#include "gles/scene/ease.h"

#include <stdlib.h>
#include <string.h>

enum { CURVE_PIECES = 128 };

union texel *table_grow(struct table *table, uint count)
{
    union texel *texels =
        table->failed ? NULL : realloc(table->texels, (table->count + count + 1) * sizeof *texels);
    table->failed = !texels;
    if (!texels)
        return NULL;
    table->texels = texels;
    table->count += count;
    return memset(texels + table->count - count, 0, count * sizeof *texels);
}

static void add_entry(struct table *table, const struct value_entry *entry, double scale, double at,
                      double gap)
{
    union texel *texels = table_grow(table, 3);
    if (!texels)
        return;
    for (int i = 0; i < 4; i++) {
        texels[0].numbers[i] = (float)(entry->low[i] * scale);
        texels[1].numbers[i] = (float)((entry->high[i] - entry->low[i]) * scale);
    }
    texels[2].numbers[0] = (float)at;
    texels[2].words[1] = entry->ease;
    texels[2].numbers[2] = (float)(1 / (gap > 1e-12 ? gap : 1e-12));
}

// A Bezier or a spline goes in as straight pieces, which cost a shader only a longer search.
static void add_key(struct table *table, const struct value *value, int key, double scale,
                    double period, double gap)
{
    struct stretch_of_keys keys = keys_around(value, key, period);
    bool curved = keys.to.ease >= EASE_SMOOTH && gap > 0;
    for (int piece = 1; curved && piece < CURVE_PIECES; piece++) {
        struct value_entry entry = ease_along(&keys, (double)piece / CURVE_PIECES);
        add_entry(table, &entry, scale, entry.at,
                  entry.at - ease_along(&keys, (piece - 1.0) / CURVE_PIECES).at);
        gap = keys.to.at - entry.at;
    }
    add_entry(table, &keys.to, scale, keys.to.at, gap);
}

void table_add_entries(struct table *table, const struct value *value, double scale, double period,
                       uint *first, uint *count)
{
    const struct value_entry *start = value->entries;
    const struct value_entry *end = start + value->count - 1;
    double round_gap = period - (end->at - start->at);
    bool round = value->kind == VALUE_KEYS && period > 0 && round_gap > 0;
    *first = table->count;
    if (round)
        add_entry(table, end, scale, end->at - period, 1);
    for (int key = 0; key < value->count + round; key++) {
        bool inner = key > 0 && key < value->count;
        add_key(table, value, key, scale, period,
                inner   ? start[key].at - start[key - 1].at
                : round ? round_gap
                        : 0);
    }
    *count = (table->count - *first) / 3;
}

void table_write(GLuint texture, uint first_row, uint rows, const union texel *texels)
{
    texture_bind(TEXTURE_TABLE, texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)first_row, TABLE_WIDTH, (GLsizei)rows,
                    GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels);
}

bool table_upload(struct table *table, GLuint *texture, struct error *error)
{
    if (!table_grow(table, TABLE_WIDTH - table->count % TABLE_WIDTH))
        return error_out_of_memory(error);
    int rows = (int)(table->count / TABLE_WIDTH);
    *texture = texture_create(GL_RGBA32UI, 1, TABLE_WIDTH, rows);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, TABLE_WIDTH, rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                    table->texels);
    return true;
}
