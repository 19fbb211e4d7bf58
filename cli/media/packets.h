// A video stream's packets, with the faults that FFmpeg's demuxers pass over. Times are in ticks of
// the stream's time base.
#pragma once

#include "cli/media/media.h"

// The packet's time, or AV_NOPTS_VALUE. Some formats give only that of decoding.
int64_t packet_time(const AVPacket *packet);

// Replaces the media's packet with its stream's next. Sets no error.
enum media_result packets_read(struct media *media);

// Whether the format can go to a key frame. An animation has none but its first.
bool packets_can_seek(const struct media *media);

struct packet_mark {
    int64_t time, place; // the latter in bytes
};

// Reads a packet, and says where it was.
struct packet_mark packets_mark(struct media *media);

// Whether that packet is now the next again. If not, the place in the file is lost.
bool packets_return(struct media *media, struct packet_mark mark);

struct packet_span {
    int64_t last, end; // when the last frame is shown, and when it is over
    bool is_whole;     // otherwise the file is cut short or damaged there
    bool has_key;
};

// Reads on to the end. Both times are AV_NOPTS_VALUE if it meets no frame. `period` is how long a
// frame lasts where the file doesn't say.
struct packet_span packets_measure(struct media *media, int64_t period);

// The same, reading only the file's end. False if that isn't enough, or something is wrong there.
bool packets_measure_end(struct media *media, int64_t period, struct packet_span *span);
