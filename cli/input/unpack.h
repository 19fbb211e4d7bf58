// Turns FFmpeg's frames into 8-bit RGBA.
#pragma once

#include "cli/input/decode.h"

// As decode_frame, and with DECODE_SHOWN through the frame's ICC profile.
bool unpack_frame(const AVFrame *frame, enum decode_mode mode, int threads, struct image *image,
                  struct error *error);
