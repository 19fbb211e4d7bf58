// Reads the preset and draws what the desk asks for, on the stage's thread.
#pragma once

#include "cli/preview/desk.h"

struct painter;

// Borrows all that it is given. Fails if the preset can't be read at all.
struct painter *painter_create(const char *argument, const struct overrides *overrides,
                               struct stage *stage, struct desk *desk, struct error *error);
void painter_destroy(struct painter *painter);

// Reads the preset. A failure has been put on the desk too.
bool painter_read(struct painter *painter, struct error *error);

// Waits for one thing to do, and does it. Fails only when the device does, and won't open again.
bool painter_work(struct painter *painter, struct error *error);
