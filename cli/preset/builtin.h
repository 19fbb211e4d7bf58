// The presets and the artwork that are built into the program.
#pragma once

// Names in alphabetical order, ending with NULL. Free them with g_strfreev.
char **builtin_preset_names(void);
char **builtin_artwork_names(void); // each after ARTWORK_PREFIX, as a preset writes it

// NULL if there is no such preset.
const char *builtin_preset_text(const char *name);

// The text that the preset had when version 1 was released, or NULL.
const char *builtin_first_edition(const char *name);
