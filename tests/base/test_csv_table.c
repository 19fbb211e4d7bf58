#include "cli/base/csv_table.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

// The cells of the columns "id" and "full_name", or else the message.
static char *read_back(const char *text, size_t size)
{
    struct error error;
    struct csv_table *table = csv_table_parse(text, size, "x.csv", &error);
    int id, name;
    GString *cells = g_string_new(NULL);
    if (table && csv_table_find_column(table, "id", &id, &error) &&
        csv_table_find_column(table, "full_name", &name, &error))
        for (const struct table_row *row = table->rows; row < table->rows + table->row_count; row++)
            g_string_append_printf(cells, "[%s|%s]", id < 0 ? "-" : table_row_cell(row, id),
                                   name < 0 ? "-" : table_row_cell(row, name));
    else
        g_string_assign(cells, error.message);
    csv_table_destroy(table);
    return g_string_free(cells, false);
}

static void expect(const char *text, const char *pattern)
{
    g_autofree char *result = read_back(text, strlen(text));
    if (!g_pattern_match_simple(pattern, result))
        fail_msg("%s\ngave \"%s\", not \"%s\"", text, result, pattern);
}

static void spreadsheets_agree(void **state)
{
    (void)state;
    const char *const forms[] = {
        "id,full_name\n007,Zoë\n2,\"Lee, Ann\"\n",
        "id,full_name\n007,Zoë\n2,\"Lee, Ann\"",
        "\xEF\xBB\xBF\"id\",\"full_name\"\r\n\"007\",\"Zoë\"\r\n\"2\",\"Lee, Ann\"\r\n",
        "id,full_name\r007,Zoë\r2,\"Lee, Ann\"\r",
        "id;full_name\n007;Zoë\n2;Lee, Ann\n",
        "id\tfull_name\n007\tZoë\n2\tLee, Ann\n",
        "sep=|\nid|full_name\n007|Zoë\n2|Lee, Ann\n",
        "\n,,\n ID , Full Name ,\n\n007, Zoë ,\n,,\n  \n2, \"Lee, Ann\",\n\n",
        ",Full\xC2\xA0Name,notes,notes,Id\n0,Zoë,,,007\n1,\"Lee, Ann\",,,2\n",
        "id;full-name;size, cm, roughly\n007;Zoë;1,5\n2;Lee, Ann;1,7,1,1\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        expect(forms[i], "[007|Zoë][2|Lee, Ann]");
}

static void values_stay_as_written(void **state)
{
    (void)state;
    expect("id,full_name\r\n1,\"two\r\nlines\"\r\n", "[1|two\nlines]");
    expect("id,full_name\n1,\"A \"\"B\"\" C\"\n2,A \"B\" C\n", "[1|A \"B\" C][2|A \"B\" C]");
    expect("full_name\nLee, Ann\nO'Neil; Pat\n", "[-|Lee, Ann][-|O'Neil; Pat]");
    expect("ID,id\n1,2\n", "[2|-]");
}

static void faults_have_a_line_and_a_cause(void **state)
{
    (void)state;
    expect("", "x.csv:1: there are no rows*");
    expect("\nid,full_name\n,\n", "x.csv:2: there are no rows*");
    expect("id,full_name\n1,\"a\nb\"\n2,Lee, Ann\n", "x.csv:4: this row has 3 values*");
    expect("id,full_name\n1,Ann\n2,\"Lee\n3,Pat\n", "x.csv:3: a quoted value*");
    expect("id,full_name\n1,\"Al\" Lee\n2,\"Pat\"\n", "x.csv:2: a quoted value*");
    expect("id,full_name\n1,Ann\n2,Zo\xEB\n", "x.csv:3: this is not UTF-8*");
    expect("id,full_name\n1,Ann\nid,full_name\n2,Pat\n", "x.csv:3: *repeats the header*");
    expect("id,Full Name,FULL_NAME\n1,a,b\n", "columns 2 and 3 *");

    g_autofree char *wide = read_back("i\0d\0\n\0", 6);
    assert_non_null(strstr(wide, "not UTF-8"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spreadsheets_agree),
        cmocka_unit_test(values_stay_as_written),
        cmocka_unit_test(faults_have_a_line_and_a_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
