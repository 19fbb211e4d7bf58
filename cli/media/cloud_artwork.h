// The cloud that comes with Motes: a cherry tree on a knoll, as a scanner might have seen it.
#pragma once

#include "gles/base/error.h"
#include "gles/scene/point_set.h"

#define CLOUD_ARTWORK "cherry"

// With colours and sizes, measured, and the same on any machine.
bool cloud_artwork_make(struct point_set *set, struct error *error);
