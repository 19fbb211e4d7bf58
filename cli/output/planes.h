// Puts a frame's pixels in an encoder's format: RGB, or BT.709 YUV of limited range.
#pragma once

#include "cli/output/output.h"

#include <libavutil/frame.h>

bool planes_can_fill(enum AVPixelFormat format);
bool planes_have_alpha(enum AVPixelFormat format);

// The form of frame that the format is made from.
enum frame_form planes_source(enum AVPixelFormat format);

// The planes have their format, size and memory already. Without alpha, they show the frame over
// the clip's matte.
void planes_fill(AVFrame *planes, const struct frame *frame, const struct clip *clip);
