// Recolours a picture through its alpha, which stays as it is.
#pragma once

#include "gles/scene/assets.h"

// The colour's alpha multiplies the picture's.
void tint_flat(struct image *image, const uint8_t color[4]);

// The percentage of a cut-out's edge that can't be told from the ground behind it. A picture with
// no transparency has no edge, and gives 0.
int tint_lost_edge(const struct image *image, const uint8_t ground[3]);

// Turns dark to light, or light to dark, in what would be lost against the ground, and keeps hues.
// `lost_edge` is from tint_lost_edge, which may have seen the picture at another size.
void tint_against(struct image *image, const uint8_t ground[3], int lost_edge);
