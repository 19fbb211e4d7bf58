// Documents made from the table of keys. Free them with g_free.
#pragma once

char *preset_reference(void); // Markdown
char *preset_schema(void);    // JSON Schema, draft 7
