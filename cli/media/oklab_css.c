#include "cli/media/oklab_css.h"

#include "gles/base/maths.h"

#include <math.h>
#include <string.h>

#define SPACE " \t\r\n"

static bool skip(const char **text, const char *word)
{
    *text += strspn(*text, SPACE);
    bool found = g_str_has_prefix(*text, word);
    *text += found ? strlen(word) : 0;
    return found;
}

// `whole` is what 100% stands for. An angle comes out in degrees.
static bool read_number(const char **text, double whole, double *number)
{
    *number = 0;
    if (skip(text, "none"))
        return true;
    char *end = NULL;
    *number = g_ascii_strtod(*text, &end);
    if (end == *text)
        return false;
    *text = end;
    if (skip(text, "%"))
        *number *= whole / 100;
    else if (skip(text, "turn"))
        *number *= 360;
    else if (skip(text, "rad"))
        *number *= 180 / M_PI;
    else
        skip(text, "deg");
    return fabs(*number) < 1e6;
}

bool oklab_css_to_rgb(const char *arguments, bool is_polar, GString *out)
{
    // The matrices that define OKLab.
    static const double to_roots[3][2] = {{0.3963377774, 0.2158037573},
                                          {-0.1055613458, -0.0638541728},
                                          {-0.0894841775, -1.2914855480}};
    static const double to_rgb[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                        {-1.2684380046, 2.6097574011, -0.3413193965},
                                        {-0.0041960863, -0.7034186147, 1.7076147010}};
    double lightness = 0, second = 0, third = 0, alpha = 1;
    if (!read_number(&arguments, 1, &lightness) || !read_number(&arguments, 0.4, &second) ||
        !read_number(&arguments, 0.4, &third) ||
        (skip(&arguments, "/") && !read_number(&arguments, 1, &alpha)) ||
        arguments[strspn(arguments, SPACE)])
        return false;
    double a = is_polar ? second * maths_cos(third) : second;
    double b = is_polar ? second * maths_sin(third) : third;
    g_string_append(out, "rgba(");
    for (int c = 0; c < 3; c++) {
        double linear = 0;
        for (int cone = 0; cone < 3; cone++) {
            double root = CLAMP(lightness, 0, 1) + to_roots[cone][0] * a + to_roots[cone][1] * b;
            linear += to_rgb[c][cone] * root * root * root;
        }
        g_string_append_printf(out, "%ld,", lround(255 * srgb_from_linear(CLAMP(linear, 0, 1))));
    }
    g_string_append_printf(out, "%lde-4)", lround(CLAMP(alpha, 0, 1) * 1e4));
    return true;
}
