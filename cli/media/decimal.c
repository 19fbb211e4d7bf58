#include "cli/media/decimal.h"

#include <glib.h>
#include <math.h>
#include <stdint.h>

static bool read_slowly(const char *start, const char *end, double *number)
{
    char copy[400], *stop = NULL;
    size_t length = (size_t)(end - start);
    if (length == 0 || length >= sizeof copy)
        return false;
    for (size_t i = 0; i < length; i++)
        copy[i] = start[i] == ',' ? '.' : start[i];
    copy[length] = 0;
    *number = g_ascii_strtod(copy, &stop);
    // As older Windows programs print what isn't finite: 1.#INF and -1.#IND.
    if (stop > copy && *stop == '#')
        *number = NAN;
    return stop == copy + length || (stop > copy && *stop == '#');
}

// Up to 15 digits are exact in a double, as is the power of ten, so the quotient is rounded once.
bool decimal_read(const char *start, const char *end, double *number)
{
    enum { MOST_DIGITS = 15 };
    static const double tens[MOST_DIGITS + 1] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    bool negative = start < end && *start == '-';
    const char *point = NULL;
    int64_t whole = 0;
    int digits = 0;
    for (const char *at = start + negative; at < end; at++) {
        if (*at >= '0' && *at <= '9' && digits++ < MOST_DIGITS)
            whole = 10 * whole + (*at - '0');
        else if ((*at == '.' || *at == ',') && !point)
            point = at;
        else
            return read_slowly(start, end, number);
    }
    double size = point ? (double)whole / tens[end - point - 1] : (double)whole;
    *number = negative ? -size : size;
    return digits > 0;
}
