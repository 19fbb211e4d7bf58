// WOFF and WOFF2 files. Fontconfig lists them and FreeType draws them, but HarfBuzz, which opens
// a font's file for itself, finds no glyphs in one.
#pragma once

#include "gles/base/error.h"

#include <fontconfig/fontconfig.h>

bool web_font_is_in(int file);

// A file in memory that holds the TrueType or OpenType font inside one, or -1 if it is damaged.
int web_font_unpack(const char *path);

// Takes the installed ones out of a configuration, so that none is chosen, and gives them.
FcFontSet *web_fonts_withdraw(FcConfig *config);
