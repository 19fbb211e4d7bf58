// An encoder that takes its frames in order, and gives packets when it is ready to.
#pragma once

#include "cli/output/encoding.h"

struct stream_encoder;

// Borrows the clip. Errors are those of encoding_start.
struct stream_encoder *stream_encoder_create(const struct encoding *encoding,
                                             const struct clip *clip, struct error *error);
void stream_encoder_destroy(struct stream_encoder *stream);

void stream_encoder_describe(const struct stream_encoder *stream, AVCodecParameters *parameters);

// Is done with the frame when it returns. NULL ends the stream. Gives FFmpeg's code.
int stream_encoder_send(struct stream_encoder *stream, const struct frame *frame);

// Gives FFmpeg's code: AVERROR(EAGAIN) if there is no packet.
int stream_encoder_receive(struct stream_encoder *stream, AVPacket *packet);
