// Points as lines of text: XYZ, PTS and CSV, with or without a line that names the columns.
#include "cli/base/warning.h"
#include "cli/media/decimal.h"
#include "cli/media/point_formats.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>

enum { MOST_COLUMNS = 1024, MOST_GUESSED = 16, MOST_PREAMBLE = 100 };

struct table {
    struct point_reading *reading;
    char separator; // a space stands for any run of spaces and tabs
    enum role roles[MOST_COLUMNS];
    int columns; // up to the last that is used
    struct line fields[MOST_COLUMNS];
    double sample[MOST_GUESSED][POINT_BLOCK]; // the first rows of a table without names
    int sampled;
};

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

static struct line trimmed(struct line line)
{
    while (line.start < line.end && is_blank(*line.start))
        line.start++;
    while (line.start < line.end && is_blank(line.end[-1]))
        line.end--;
    return line;
}

// What R and spreadsheets write where there is no number.
static bool starts_missing(struct line line)
{
    static const char *const words[] = {"NA",    "N/A",   "#N/A",   "#DIV/0!",
                                        "#NUM!", "#REF!", "#VALUE!"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        size_t size = strlen(words[i]), left = (size_t)(line.end - line.start);
        if (left >= size && memcmp(line.start, words[i], size) == 0)
            return left == size || !g_ascii_isalnum(line.start[size]);
    }
    return false;
}

static bool is_remark(struct line line)
{
    line = trimmed(line);
    return line.start == line.end || (*line.start == '#' && !starts_missing(line)) ||
           *line.start == '%' || *line.start == '/';
}

// Where a comma is the decimal point, spreadsheets part columns by semicolons or tabs.
static char find_separator(struct line line)
{
    line = trimmed(line);
    size_t size = (size_t)(line.end - line.start);
    if (memchr(line.start, ';', size))
        return ';';
    if (!memchr(line.start, ',', size))
        return ' ';
    return memchr(line.start, '\t', size) && !memmem(line.start, size, ",\t", 2) ? '\t' : ',';
}

// Fills in at most so many fields, without their quotes, and returns how many.
static int split(struct table *table, struct line line, int most)
{
    char separator = table->separator;
    int count = 0;
    for (const char *at = line.start; at <= line.end && count < most; at++) {
        while (at < line.end && is_blank(*at) && (separator != '\t' || *at == ' '))
            at++;
        if (at == line.end && separator == ' ')
            break;
        const char *start = at;
        for (bool quoted = false; at < line.end; at++) {
            quoted ^= *at == '"';
            if (!quoted && (separator == ' ' ? is_blank(*at) : *at == separator))
                break;
        }
        struct line field = trimmed((struct line){start, at});
        if (field.end - field.start >= 2 && *field.start == '"' && field.end[-1] == '"')
            field = (struct line){field.start + 1, field.end - 1};
        table->fields[count++] = field;
    }
    return count;
}

// How many fields at the line's start are numbers.
static int read_leading(struct table *table, struct line line, double numbers[MOST_GUESSED])
{
    int count = split(table, line, MOST_GUESSED), read = 0;
    while (read < count &&
           decimal_read(table->fields[read].start, table->fields[read].end, &numbers[read]))
        read++;
    return read;
}

static bool is_named(struct line field, const char *name)
{
    return (size_t)(field.end - field.start) == strlen(name) &&
           memcmp(field.start, name, strlen(name)) == 0;
}

// NumPy and CloudCompare write the names in a remark. Only the colours of `motes dump` are linear.
static bool read_names(struct table *table, struct line line)
{
    while (line.start < line.end && (is_blank(*line.start) || strchr("#%/", *line.start)))
        line.start++;
    table->separator = find_separator(line);
    if (table->separator == ' ' && memchr(line.start, '\t', (size_t)(line.end - line.start)))
        table->separator = '\t';
    table->columns = split(table, line, MOST_COLUMNS);
    for (int i = 0; i < table->columns; i++) {
        struct line field = table->fields[i];
        table->roles[i] = role_named(field.start, (size_t)(field.end - field.start));
    }
    bool is_dump = table->columns > 2 && is_named(table->fields[0], "layer") &&
                   is_named(table->fields[1], "id");
    return point_sink_take_roles(&table->reading->sink, table->roles, table->columns, is_dump);
}

static bool are_normals(const struct table *table, int first)
{
    int units = 0;
    bool signs = false;
    for (int i = 0; i < table->sampled; i++) {
        double squared = 0;
        for (int column = first; column < first + 3; column++) {
            squared += table->sample[column][i] * table->sample[column][i];
            signs |= table->sample[column][i] < 0;
        }
        if (squared > 1.05)
            return false;
        units += squared > 0.95;
    }
    return 2 * units > table->sampled && (signs || g_str_has_suffix(table->reading->path, ".xyzn"));
}

// Whole numbers, or else all from 0 to 1.
static bool are_colors(const struct table *table, int first)
{
    bool whole = true, small = true;
    for (int column = first; column < first + 3; column++) {
        for (int i = 0; i < table->sampled; i++) {
            double value = table->sample[column][i];
            if (value < 0 || value > 65535)
                return false;
            whole &= isnan(value) || value == floor(value);
            small &= isnan(value) || value <= 1;
        }
    }
    return whole || small;
}

static bool find_triple(struct table *table, int from, enum role role,
                        bool (*fits)(const struct table *table, int first))
{
    for (int first = from; first + 3 <= table->columns; first++) {
        enum role *roles = table->roles + first;
        if (roles[0] != ROLE_NONE || roles[1] != ROLE_NONE || roles[2] != ROLE_NONE ||
            !fits(table, first))
            continue;
        for (int i = 0; i < 3; i++)
            roles[i] = role + i;
        return true;
    }
    return false;
}

// Without names, the first rows tell what follows x, y and z. In PTS, an intensity comes first.
static void guess_roles(struct table *table)
{
    struct intake ahead = intake_share(&table->reading->intake, table->reading->intake.at);
    table->columns = MOST_GUESSED;
    for (struct line line; table->sampled < POINT_BLOCK && intake_line(&ahead, &line);) {
        double numbers[MOST_GUESSED];
        int count = read_leading(table, line, numbers);
        if (count < 3)
            continue;
        table->columns = table->sampled ? table->columns : count;
        for (int i = 0; i < table->columns; i++)
            table->sample[i][table->sampled] = i < count ? numbers[i] : NAN;
        table->sampled++;
    }
    g_free(ahead.buffer);

    for (int i = 0; i < table->columns; i++)
        table->roles[i] = i < 3 ? ROLE_X + i : ROLE_NONE;
    g_autofree char *path = g_ascii_strdown(table->reading->path, -1);
    bool is_pts = g_str_has_suffix(path, ".pts") && table->columns % 3 == 1;
    find_triple(table, 3, ROLE_NORMAL, are_normals);
    if (!find_triple(table, 3 + is_pts, ROLE_COLOR, are_colors) && table->columns % 3 == 1)
        table->roles[3] = table->roles[3] == ROLE_NONE ? ROLE_INTENSITY : table->roles[3];
    for (int i = 3 + is_pts; i < table->columns; i++) {
        if (table->roles[i] != ROLE_NONE)
            continue;
        warn("%s: column %d is left out; a first line such as \"x y z red green blue size\" would "
             "say what it is",
             table->reading->path, i + 1);
        break;
    }
    point_sink_take_roles(&table->reading->sink, table->roles, table->columns, false);
}

// Leaves the file at the first row of points, or at its end if it has only names.
static bool read_preamble(struct table *table, struct error *error)
{
    struct intake *intake = &table->reading->intake;
    const uint8_t *mark = intake_take(intake, 3);
    intake->at = mark && memcmp(mark, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    uint64_t start = intake->at;
    int strange = 0;
    for (struct line line; strange < MOST_PREAMBLE && intake_line(intake, &line);
         start = intake->at) {
        double numbers[MOST_GUESSED];
        table->separator = find_separator(line);
        if (read_leading(table, line, numbers) >= 3) {
            intake->at = start;
            intake->line--;
            guess_roles(table);
            return true;
        }
        // A remark may mention x, y and z, but a line of names is mostly names.
        if (read_names(table, line) &&
            (!is_remark(line) || table->roles[0] != ROLE_NONE || table->separator != ' '))
            return true;
        strange += !is_remark(line);
    }
    return error_set(error, STATUS_BAD_INPUT,
                     "this is no PLY, and no table of points: no line starts with three numbers, "
                     "or names the columns x, y and z");
}

// An empty field is a missing number, as spreadsheets and pandas write one.
static bool read_row(struct table *table, struct line line, struct error *error)
{
    struct point_block *block = &table->reading->block;
    uint64_t number = table->reading->intake.line;
    int count = split(table, line, table->columns);
    double unused;
    // PTS gives a count before each scan.
    if (count == 1 && decimal_read(table->fields[0].start, table->fields[0].end, &unused) &&
        unused == floor(unused))
        return true;
    if (count < table->columns)
        return error_set(error, STATUS_BAD_INPUT,
                         "line %" PRIu64 " has only %d of the %d columns that are needed", number,
                         count, table->columns);
    for (int i = 0; i < count; i++) {
        struct line field = table->fields[i];
        if (table->roles[i] == ROLE_NONE)
            continue;
        double *value = &block->values[table->roles[i]][block->count];
        if (field.start < field.end && decimal_read(field.start, field.end, value))
            continue;
        *value = NAN;
        if (field.start < field.end && !starts_missing(field))
            return error_set(error, STATUS_BAD_INPUT, "line %" PRIu64 " has no number in column %d",
                             number, i + 1);
    }
    block->count++;
    return true;
}

static bool store_block(struct point_reading *reading, struct error *error)
{
    struct point_sink *sink = &reading->sink;
    size_t at = sink->set->count, end = at + reading->block.count;
    if (end > POINT_FILE_MOST)
        return error_set(error, STATUS_BAD_INPUT, "a file may have at most 2^31 points");
    if (at == 0)
        point_sink_plan(sink, &reading->block);
    if (end >= sink->room && !point_sink_reserve(sink, end + end / 2, error))
        return false;
    point_sink_store(sink, &reading->block, at);
    sink->set->count = end;
    reading->block.count = 0;
    return true;
}

static bool read_table(struct table *table, struct error *error)
{
    struct point_reading *reading = table->reading;
    if (!read_preamble(table, error))
        return false;
    while (table->roles[table->columns - 1] == ROLE_NONE)
        table->columns--;
    reading->sink.precise = true;
    reading->sink.set->count = reading->block.count = 0;

    // The rows need not be parted as the names are.
    bool started = false;
    for (struct line line; intake_line(&reading->intake, &line);) {
        if (is_remark(line))
            continue;
        if (!started &&
            (table->separator != '\t' || !memchr(line.start, '\t', line.end - line.start)))
            table->separator = find_separator(line);
        started = true;
        if (!read_row(table, line, error))
            return false;
        if (reading->only_probe)
            return true;
        if (reading->block.count == POINT_BLOCK && !store_block(reading, error))
            return false;
    }
    if (reading->intake.fault)
        return error_set(error, STATUS_BAD_INPUT, "%s", reading->intake.fault);
    return store_block(reading, error);
}

bool point_text_read(struct point_reading *reading, struct error *error)
{
    struct table *table = g_new0(struct table, 1);
    table->reading = reading;
    bool read = read_table(table, error);
    g_free(table);
    return read;
}
