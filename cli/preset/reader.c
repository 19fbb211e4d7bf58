#include "cli/preset/reader.h"

bool reader_blame(struct reader *reader, const struct node *node)
{
    if (node->written)
        error_prefix(reader->error, "%s (from \"%.80s\"): ", reader->key, node->written);
    else
        error_prefix(reader->error, "%s: ", reader->key);
    return place_blame(node->place, reader->error);
}

bool reader_fail(struct reader *reader, const struct node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(reader->error->message, sizeof reader->error->message, format, arguments);
    va_end(arguments);
    reader->error->status = STATUS_BAD_INPUT;
    return reader_blame(reader, node);
}

bool reader_expect_text(struct reader *reader, const struct node *node, const char *expected)
{
    if (node->kind != NODE_TEXT)
        return reader_fail(reader, node, "expected %s, not %s%s", expected,
                           node_describe(reader->arena, node),
                           node->maybe_decimal_commas ? "; write a point for a decimal comma" : "");
    return *node->text || reader_fail(reader, node, "the value is empty; expected %s", expected);
}
