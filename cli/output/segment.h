// One shard's part of a video: a silent file in the output's own format, followed by a line of JSON
// that says what it is part of. A file that was cut off has no such line, and one that was
// damaged fails the line's checksum.
#pragma once

#include "cli/base/frame_list.h"
#include "cli/base/staged.h"
#include "cli/media/audio.h"
#include "cli/output/sums.h"

enum { SEGMENT_VERSION = 1 };

struct segment {
    int64_t shard, shard_count;
    int64_t first, count, total; // its frames' places in the joined video, and that video's length
    int64_t reorder_delay;       // the most that a frame is stored after its turn to be shown
    int64_t bytes;               // of video, before the line
    struct rational fps;
    int64_t first_number, scene_frames; // where the joined video lies in the scene
    char *frames; // its own frames' numbers, as for --frames; NULL if the line doesn't say
    struct soundtrack sound; // with an absolute path, which the segment owns
    char identity[SUMS_DIGEST_SIZE], sound_digest[SUMS_DIGEST_SIZE];
    bool alpha;
};

// OUTPUT.segment-K-of-N. Free it with g_free.
char *segment_path(const char *output, struct shard shard);

// Whether a name is that of one of the output's segments. Both are without their folder.
bool segment_name_matches(const char *output, const char *name, struct shard *shard);

// When the file was last written, in nanoseconds. False if it is missing.
bool segment_written(const char *path, int64_t *written);

// Sets `frames`, from the list that `first` and `count` refer to.
void segment_list_frames(struct segment *segment, const struct frame_list *list);

// All that every segment of a video says alike, as text to compare. Free it with g_free.
char *segment_describe_whole(const struct segment *segment);

// The MD5 of a track's file.
bool segment_digest_sound(const char *path, char digest[SUMS_DIGEST_SIZE], struct error *error);

// Sets `bytes`, and ends the file with the line.
bool segment_append(struct segment *segment, struct staged *file, struct error *error);

// Reads the whole file, if it has a checksum. Errors are STATUS_BAD_INPUT and don't name the file.
// Call segment_free whatever the result.
bool segment_read(const char *path, struct segment *segment, struct error *error);
void segment_free(struct segment *segment);
