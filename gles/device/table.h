// Builds the texture that shaders/table.glsl reads.
#pragma once

#include "gles/device/context.h"
#include "gles/scene/value.h"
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

// Adds zeroed texels, which stay where they are until the next call. NULL once it has failed.
union texel *table_grow(struct table *table, uint count);

// Adds a value's entries, scaled, and says where they are. Keys in a loop, which has a period
// above zero, gain one at each end that leads round.
void table_add_entries(struct table *table, const struct value *value, double scale, double period,
                       uint *first, uint *count);

// Replaces whole rows of a table that has been uploaded, and leaves it bound.
void table_write(GLuint texture, uint first_row, uint rows, const union texel *texels);

// Leaves the texels to be freed.
bool table_upload(struct table *table, GLuint *texture, struct error *error);
