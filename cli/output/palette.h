// One palette for a whole clip, in memory that doesn't grow with its length.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { PALETTE_SIZE = 255 }; // a GIF needs one more entry, for pixels that are clear or unchanged

struct census;

struct census *census_create(void);
void census_destroy(struct census *census);

// Counts packed RGB pixels.
void census_add(struct census *census, const uint8_t *pixels, size_t count);

struct palette {
    uint32_t colors[PALETTE_SIZE]; // 0xRRGGBB
    int count;
};

// Colours that cover a good share of the clip are in it exactly.
struct palette palette_choose(const struct census *census);
