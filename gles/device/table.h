// Builds the texture that shaders/table.glsl reads.
#pragma once

#include "gles/device/context.h"
#include "gles/scene/assets.h"
#include "shaders/layout.h"

union texel {
    float numbers[4];
    uint32_t words[4];
};

struct table {
    union texel *texels;
    uint count;
    bool failed; // memory ran out, which table_upload reports
};

// Adds a value's entries, scaled, and says where they are. Keys in a loop, which has a period
// above zero, gain one at each end that leads round.
void table_add_entries(struct table *table, const struct value *value, double scale, double period,
                       uint *first, uint *count);

// Adds a picture's visible pixels, for particles to be born on.
bool table_add_birth(struct table *table, const struct assets *assets, const struct birth *birth,
                     source_block *source, struct error *error);

// Adds a picture's brightness, MASK_SIDE pixels square.
bool table_add_mask(struct table *table, const struct assets *assets, const struct picture *picture,
                    uint *first, struct error *error);

// Leaves the texels to be freed.
bool table_upload(struct table *table, GLuint *texture, struct error *error);
