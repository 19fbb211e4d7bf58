// Puts a shader's text together from the embedded files, its features and the shared enums.
#pragma once

#include "gles/device/program.h"

// The extension and the formulas may be NULL. The caller frees the text, which is NULL if memory
// ran out.
char *shader_text(const char *precise_extension, const char *name, const struct features *features,
                  const char *formulas);

// The file that a compiler's first message is about.
const char *shader_named_in(const char *log);
