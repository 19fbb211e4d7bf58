// The CSS in an SVG document: attributes, and style sheets.
#pragma once

#include "cli/media/svg_tree.h"

// Writes out var(), light-dark(), oklch() and oklab(), and warns of what else librsvg passes over.
void svg_style_mend(struct svg_tree *tree);
