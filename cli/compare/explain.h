// A summary in words, which the terminal, JUnit, JSON and the report share. All is for g_free.
#pragma once

#include "cli/compare/summary.h"

#include <glib.h>

// A name as valid UTF-8 with no control characters, which is safe on a terminal and in XML.
char *explain_name(const char *name);

// One sentence with the verdict.
char *explain_verdict(const struct summary *summary);

// Such as "sequence, 1920x1080, 30 frames".
char *explain_side(const struct summary *summary, int side);

// A sentence for each further finding, ending with NULL. Free them with g_strfreev.
char **explain_findings(const struct summary *summary);

// Appends a frame's figures or fault to the text. Its further lines start with `indent`.
void explain_frame(GString *text, const struct frame_result *result, const char *indent);

// All of it, as lines for a terminal. A match that is exact and unremarkable is one line.
char *explain_all(const struct summary *summary);
