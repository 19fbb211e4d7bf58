// What the user may have meant by a word that isn't known.
#pragma once

#include "gles/base/error.h"

// The nearest of the choices, which end with NULL, or NULL if none is near.
const char *suggest_nearest(const char *word, const char *const *choices);

// Ends the error's message with `; did you mean "x"?`, or else with the list of choices.
// Always false.
bool suggest_in_error(struct error *error, const char *word, const char *const *choices);
