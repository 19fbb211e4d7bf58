// Turns FFmpeg's frames into 8-bit RGBA.
#pragma once

#include "cli/media/decode.h"

// As decode_frame, and if asked through the frame's ICC profile.
bool unpack_frame(const AVFrame *frame, bool use_profile, int threads, struct image *image,
                  struct error *error);
