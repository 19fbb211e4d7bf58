// A CSV file as a spreadsheet saves it: UTF-8, with commas, semicolons or tabs, and a header.
#pragma once

#include "gles/base/error.h"

#include <glib.h>

enum { TABLE_MAX_BYTES = 64 << 20, TABLE_MAX_ROWS = 1000000 };

struct table_row {
    int line; // where it begins, from 1
    int count;
    size_t size; // of the cells together
    char *cells; // one after another, each ended by a zero; a row may stop short of the header
};

struct csv_table {
    char *name; // for messages
    struct table_row header;
    struct table_row *rows; // at least one, and none empty
    int row_count;
    const char **names; // the header's, each once and none empty; ends with NULL
    GHashTable *exact_columns, *loose_columns;
};

// The path may be "-". Errors are STATUS_BAD_INPUT, and begin with the name and the line.
struct csv_table *csv_table_read(const char *path, struct error *error);
struct csv_table *csv_table_parse(const char *bytes, size_t size, const char *name,
                                  struct error *error);
void csv_table_destroy(struct csv_table *table);

// The column is below the row's count.
const char *table_row_cell(const struct table_row *row, int column);

// Gives -1 if no column has the name. Unless one has it exactly, letter case doesn't count, and
// spaces, dashes and underscores are all alike. Fails if that leaves two.
bool csv_table_find_column(const struct csv_table *table, const char *name, int *column,
                           struct error *error);
