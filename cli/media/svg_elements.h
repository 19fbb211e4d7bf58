// The elements of SVG that librsvg doesn't draw.
#pragma once

#include "cli/media/svg_tree.h"

// Spells out feDropShadow in the filters that it stands for, and warns of the rest.
void svg_elements_mend(struct svg_tree *tree);
