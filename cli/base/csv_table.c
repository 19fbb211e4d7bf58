#include "cli/base/csv_table.h"

#include <csv.h>
#include <errno.h>
#include <glib.h>

// Spreadsheets pad rows to thousands of columns, so a cell costs only its own bytes and a zero.
struct reading {
    GArray *rows; // the header first
    GString *cells;
    int count, line, row_line;
    bool has_text;
};

// Where a name stands in the header.
struct columns {
    int first, second; // the second is -1 unless it is repeated
};

static void row_clear(void *row)
{
    g_free(((struct table_row *)row)->cells);
}

const char *table_row_cell(const struct table_row *row, int column)
{
    const char *cell = row->cells;
    while (column > 0)
        column -= !*cell++;
    return cell;
}

static void end_cell(void *text, size_t size, void *user)
{
    struct reading *reading = user;
    size_t start = reading->cells->len;
    g_string_append_len(reading->cells, text, (gssize)size);
    reading->has_text |= strspn(reading->cells->str + start, " \t\n") < size;
    g_string_append_c(reading->cells, '\0');
    reading->count++;
}

static void end_row(int terminator, void *user)
{
    (void)terminator;
    struct reading *reading = user;
    if (reading->has_text) {
        struct table_row row = {reading->row_line, reading->count, reading->cells->len,
                                g_memdup2(reading->cells->str, reading->cells->len)};
        g_array_append_val(reading->rows, row);
    }
    g_string_truncate(reading->cells, 0);
    reading->count = 0;
    reading->has_text = false;
    reading->row_line = reading->line + 1;
}

// Stops after `most` rows. On failure, those before the fault are there.
static bool split(const char *text, char separator, unsigned most, GArray *rows,
                  struct error *error)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    struct reading reading = {rows, cells, .line = 1, .row_line = 1};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, separator);
    bool good = true;
    for (; *text && good && rows->len < most; reading.line += *text++ == '\n') {
        // A quote inside an unquoted value is just text, but a stray one could swallow whole rows.
        csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT_FINI | (parser.quoted ? CSV_STRICT : 0));
        good = csv_parse(&parser, text, 1, end_cell, end_row, &reading) == 1;
    }
    good = good && csv_fini(&parser, end_cell, end_row, &reading) == 0;
    csv_free(&parser);
    return good || error_set(error, STATUS_BAD_INPUT,
                             "%d: a quoted value doesn't end where it should; close it, and write "
                             "each \" inside it as \"\"",
                             reading.row_line);
}

static GArray *new_rows(void)
{
    GArray *rows = g_array_new(false, false, sizeof(struct table_row));
    g_array_set_clear_func(rows, row_clear);
    return rows;
}

static int header_width(const char *text, char separator)
{
    g_autoptr(GArray) rows = new_rows();
    struct error later;
    split(text, separator, 1, rows, &later);
    return rows->len ? g_array_index(rows, struct table_row, 0).count : 0;
}

static bool has_text_from(const struct table_row *row, int column)
{
    const char *cell = row->count > column ? table_row_cell(row, column) : NULL;
    for (; column < row->count; column++)
        if (*cell++)
            return true;
    return false;
}

static bool check_rows(const GArray *rows, struct error *error)
{
    const struct table_row *header = (const struct table_row *)rows->data;
    if (rows->len < 2)
        return error_set(error, STATUS_BAD_INPUT,
                         "%d: there are no rows; write a header that names the columns, then a "
                         "row for each output",
                         rows->len ? header->line : 1);
    if (rows->len > TABLE_MAX_ROWS + 1)
        return error_set(error, STATUS_BAD_INPUT, "%d: a batch has at most %d rows",
                         header[rows->len - 1].line, TABLE_MAX_ROWS);
    for (const struct table_row *row = header + 1; row < header + rows->len; row++) {
        if (has_text_from(row, header->count))
            return error_set(error, STATUS_BAD_INPUT,
                             "%d: this row has %d values, but the header on line %d has %d; "
                             "put quotes around a value that holds the separator",
                             row->line, row->count, header->line, header->count);
        if (row->size == header->size && memcmp(row->cells, header->cells, row->size) == 0)
            return error_set(error, STATUS_BAD_INPUT, "%d: this row repeats the header; remove it",
                             row->line);
    }
    return true;
}

// The separator is the one that gives the header most columns; between equals, the rows decide.
static GArray *read_rows(const char *text, const char *separators, struct error *error)
{
    int widest = 0;
    for (const char *separator = separators; *separator; separator++)
        widest = MAX(widest, header_width(text, *separator));
    struct error later, *report = error;
    for (const char *separator = separators; *separator; separator++) {
        if (header_width(text, *separator) < widest)
            continue;
        g_autoptr(GArray) rows = new_rows();
        if (split(text, *separator, TABLE_MAX_ROWS + 2, rows, report) && check_rows(rows, report))
            return g_steal_pointer(&rows);
        report = &later;
    }
    return NULL;
}

// Without a byte order mark, and with every line ended by \n.
static char *plain_text(const char *bytes, size_t size, struct error *error)
{
    const char *end;
    bool valid = g_utf8_validate_len(bytes, size, &end);
    GString *text = g_string_sized_new(size);
    int line = 1;
    bool marked = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0;
    for (const char *at = bytes + (marked ? 3 : 0); at < end; at++) {
        if (*at == '\r' && at + 1 < end && at[1] == '\n')
            continue;
        g_string_append_c(text, *at == '\r' ? '\n' : *at);
        line += *at == '\r' || *at == '\n';
    }
    if (!valid)
        error_set(error, STATUS_BAD_INPUT,
                  "%d: this is not UTF-8 text; save the sheet as \"CSV UTF-8\"", line);
    return g_string_free(text, !valid);
}

static char *loose_name(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    g_autofree char *folded = g_utf8_casefold(plain, -1);
    GString *loose = g_string_new(NULL);
    for (const char *at = g_strstrip(g_strdelimit(folded, "-_\t\n", ' ')); *at; at++)
        if (*at != ' ' || at[1] != ' ')
            g_string_append_c(loose, *at);
    return g_string_free(loose, false);
}

// False if the name was already there.
static bool index_column(GHashTable *index, const char *name, int column)
{
    struct columns *found = g_hash_table_lookup(index, name);
    if (!found)
        g_hash_table_insert(index, g_strdup(name),
                            g_memdup2(&(struct columns){column, -1}, sizeof *found));
    else if (found->second < 0)
        found->second = column;
    return !found;
}

static void index_header(struct csv_table *table)
{
    table->exact_columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    table->loose_columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GPtrArray *names = g_ptr_array_new();
    const char *name = table->header.cells;
    for (int i = 0; i < table->header.count; i++, name += strlen(name) + 1) {
        if (!*name)
            continue;
        if (index_column(table->exact_columns, name, i))
            g_ptr_array_add(names, (char *)name);
        g_autofree char *loose = loose_name(name);
        index_column(table->loose_columns, loose, i);
    }
    g_ptr_array_add(names, NULL);
    table->names = (const char **)g_ptr_array_free(names, false);
}

struct csv_table *csv_table_parse(const char *bytes, size_t size, const char *name,
                                  struct error *error)
{
    g_autofree char *text = plain_text(bytes, size, error);
    char separators[] = ",;\t";
    const char *start = text;
    // Excel's way to name the separator. Its line stays, empty, so that the others keep theirs.
    if (text && g_ascii_strncasecmp(text, "sep=", 4) == 0 && text[4] && text[5] == '\n') {
        g_strlcpy(separators, text + 4, 2);
        start += 5;
    }
    g_autoptr(GArray) rows = text ? read_rows(start, separators, error) : NULL;
    if (!rows) {
        error_prefix(error, "%s:", name);
        return NULL;
    }
    struct csv_table *table = g_new0(struct csv_table, 1);
    table->name = g_strdup(name);
    table->row_count = (int)rows->len - 1;
    table->rows = g_array_steal(rows, NULL);
    table->header = table->rows[0];
    memmove(table->rows, table->rows + 1, table->row_count * sizeof *table->rows);
    index_header(table);
    return table;
}

struct csv_table *csv_table_read(const char *path, struct error *error)
{
    bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "standard input" : path;
    char *bytes = g_malloc(TABLE_MAX_BYTES + 1); // only the part read takes memory
    FILE *file = piped ? stdin : fopen(path, "rbe");
    size_t size = file ? fread(bytes, 1, TABLE_MAX_BYTES + 1, file) : 0;
    bool read = file && !ferror(file);
    if (!read)
        error_set(error, STATUS_BAD_INPUT, "%s: %s", name, g_strerror(errno));
    else if (size > TABLE_MAX_BYTES)
        read = error_set(error, STATUS_BAD_INPUT, "%s: a CSV holds at most %d MiB", name,
                         TABLE_MAX_BYTES >> 20);
    if (file && !piped)
        fclose(file);
    struct csv_table *table = read ? csv_table_parse(bytes, size, name, error) : NULL;
    g_free(bytes);
    return table;
}

void csv_table_destroy(struct csv_table *table)
{
    if (!table)
        return;
    for (int i = 0; i < table->row_count; i++)
        row_clear(&table->rows[i]);
    row_clear(&table->header);
    g_hash_table_unref(table->exact_columns);
    g_hash_table_unref(table->loose_columns);
    g_free(table->names);
    g_free(table->rows);
    g_free(table->name);
    g_free(table);
}

bool csv_table_find_column(const struct csv_table *table, const char *name, int *column,
                           struct error *error)
{
    const struct columns *found = g_hash_table_lookup(table->exact_columns, name);
    g_autofree char *loose = found ? NULL : loose_name(name);
    if (!found && *loose)
        found = g_hash_table_lookup(table->loose_columns, loose);
    *column = found ? found->first : -1;
    return !found || found->second < 0 ||
           error_set(error, STATUS_BAD_INPUT,
                     "columns %d and %d of %s are both called \"%s\"; rename one", found->first + 1,
                     found->second + 1, table->name, name);
}
