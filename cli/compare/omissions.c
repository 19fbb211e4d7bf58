#include "cli/compare/omissions.h"

#include <glib.h>

void omissions_add(struct omissions *omissions, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (omissions->count < OMISSIONS_MAX_NAMED)
        omissions->named[omissions->count] = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    omissions->count++;
}

void omissions_clear(struct omissions *omissions)
{
    for (int i = 0; i < OMISSIONS_MAX_NAMED; i++)
        g_free(omissions->named[i]);
    *omissions = (struct omissions){0};
}
