// Stands in for the program's warnings, which would be printed and remembered without end.
#include "cli/base/warning.h"

#include <glib.h>

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
