// CSS's oklab() and oklch() colours.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Appends the rgba() for what stands between the brackets, clipped to sRGB. False, with nothing
// appended, unless that is three numbers and perhaps an alpha.
bool oklab_css_to_rgb(const char *arguments, bool is_polar, GString *out);
