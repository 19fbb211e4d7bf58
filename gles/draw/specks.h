// Most large layers are only specks: boxes a few pixels wide. llvmpipe would work out every other
// kind of footprint for them too, so it draws such a layer with a program that knows no other. That
// leaves what isn't a speck to the full program, so a wrong guess costs time and changes no pixel.
#pragma once

#include "gles/system/swarm.h"

// Whether that program is worth trying. The swarm's view must be filled.
bool specks_are_likely(const struct swarm *swarm, const struct features *features);

// Draws specks that aren't marks (marks.h) with the current program, and says whether they were
// all that there was. It uses the first word of the queue.
bool specks_draw(struct swarm *swarm, int sample, GLuint queue);
