// Lists a picture's visible pixels, for particles to be born on.
#pragma once

#include "gles/device/table.h"
#include "gles/scene/assets.h"

bool table_add_birth(struct table *table, const struct assets *assets, const struct birth *birth,
                     source_block *source, struct error *error);
