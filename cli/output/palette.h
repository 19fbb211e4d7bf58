// One palette for a whole clip, in memory that doesn't grow with its length.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { PALETTE_SIZE = 255 }; // a GIF needs one more entry, for pixels that are clear or unchanged

struct census;

struct census *census_create(void);
void census_destroy(struct census *census);

// One frame's count of packed RGB pixels: all of them, or those for which `shown` isn't 0.
struct tally *tally_create(const uint8_t *pixels, const uint8_t *shown, size_t count);
void tally_destroy(struct tally *tally);

// The order of the frames matters a little.
void census_add(struct census *census, const struct tally *tally);

struct palette {
    uint32_t colors[PALETTE_SIZE]; // 0xRRGGBB
    int count;
};

// Colours that cover a good share of the clip are in it exactly.
struct palette palette_choose(const struct census *census, int threads);
