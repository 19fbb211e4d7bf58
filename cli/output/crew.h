// Several encoders of a codec whose frames stand alone, each at work on its own. The packets are
// those that one encoder would give.
#pragma once

#include "cli/output/encoding.h"

struct crew;

// Whether an encoding's frames can be shared out.
bool crew_can_encode(const struct encoding *encoding);

// Borrows both. Starts one encoder, with the errors of encoding_start, and others as they are
// needed.
struct crew *crew_create(const struct encoding *encoding, const struct clip *clip,
                         int64_t frame_count, struct error *error);
void crew_destroy(struct crew *crew);

// That first encoder. Only for before any frame.
const AVCodecContext *crew_leader(const struct crew *crew);

// From any thread. It may wait for an encoder. Gives FFmpeg's code.
int crew_encode(struct crew *crew, const struct frame *frame, AVPacket *packet);
