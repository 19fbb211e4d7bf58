// Cuts a picture out: by a screen's colour, or by another picture's brightness.
#pragma once

#include "gles/scene/assets.h"

struct color_key {
    bool present;
    double color[4]; // sRGB-encoded, 0 to 1; its alpha isn't read

    // Unlikeness runs from 0 at the screen's colour to 1 at any colour that has none of it.
    double tolerance; // the unlikeness up to which a pixel is clear
    double softness;  // how much more it takes to be opaque
};

// In place. Takes the screen's colour out of what stays, too.
bool keying_apply(const struct color_key *key, int threads, struct image *image,
                  struct error *error);

// Multiplies the image's alpha by the brightness of a matte of the same size.
void keying_apply_matte(const struct image *matte, struct image *image);
