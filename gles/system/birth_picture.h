// Lists a picture's visible pixels, for particles to be born on.
#pragma once

#include "gles/device/table.h"
#include "gles/scene/assets.h"

// Four of these, and all else, fit in the 2048 rows that every device allows.
enum { BIRTH_PICTURE_SIDE = 1000 };

// How likely each pixel is; from malloc, or NULL.
uint32_t *birth_weights(const struct birth *birth, const struct image *image, uint64_t *total);

bool table_add_birth(struct table *table, const struct assets *assets, const struct birth *birth,
                     source_block *source, struct error *error);
