// Numbered frames from files, a video, a .sums file or a preset, read once and in rising order.
#pragma once

#include "cli/compare/omissions.h"
#include "cli/output/sums.h"
#include "gles/scene/assets.h"

#define SOURCE_END INT64_MAX

enum source_kind { SOURCE_PICTURE, SOURCE_SEQUENCE, SOURCE_VIDEO, SOURCE_SUMS, SOURCE_PRESET };
extern const char *const source_kind_names[];

struct AVFrame;
struct progress;
struct show_options;
struct stage;

// Taking a frame does only what must be done in order, and sets one of the first four fields.
// Any thread may then decode it.
struct source_frame {
    const char *path;
    struct AVFrame *decoded;
    const char *digest; // a .sums file's frame has this and a size, perhaps 0x0, but no pixels
    struct image image;
    uint16_t *deep; // a 16-bit picture's RGBA at full depth, beside the rounded image
    bool animated;  // the file has later frames than the one decoded
};

// The first member of each kind's own struct.
struct source {
    // The least frame number that isn't below `from`, or SOURCE_END. `from` never goes down.
    bool (*next)(struct source *source, int64_t from, int64_t *number, struct error *error);

    // Takes the frame that `next` last gave. `likely_next` may be prepared meanwhile, or is -1.
    bool (*take)(struct source *source, int64_t number, int64_t likely_next,
                 struct source_frame *frame, struct error *error);

    // Frees what the kind's own struct holds.
    void (*close)(struct source *source);

    enum source_kind kind;
    const char *name;
    int64_t length; // the last frame's number plus one; 0 where unknown, as a video's is until read
    const struct sums *header; // of a .sums file or a preset, or NULL
    char *folder;              // where a sequence's files are, or NULL
    const char *const *inputs; // the files that any other kind reads
    int input_count;
    struct rational fps;       // 0/0 where unknown
    struct progress *progress; // for a preset to show a long frame on; set while it is read
    bool deep;                 // a video with more than 8 bits
    struct omissions left_out;
};

// Borrows the name, and the options and stage that presets are loaded and rendered with.
struct source *source_open(const char *name, const struct show_options *options,
                           struct stage *stage, struct error *error);
void source_destroy(struct source *source);

// Whether both are files with the same bytes, so that decoding one will do.
bool source_frames_are_copies(const struct source_frame frames[2]);

// Fills in the image, unless there is only a digest.
bool source_frame_decode(struct source_frame *frame, struct error *error);
void source_frame_clear(struct source_frame *frame);

// The kinds, for source_open.
struct source *source_open_files(const char *name, struct error *error);
struct source *source_open_video(const char *path, int threads, struct error *error);
struct source *source_open_sums(const char *path, struct error *error);
struct source *source_open_preset(const char *name, const struct show_options *options,
                                  struct stage *stage, struct error *error);

// Where a folder's files aren't one numbered sequence, numbers the files of both sources so that
// equal names pair. Fails if the other source has no names. Unless only some frames are asked for,
// also pairs the PNGs in two folders' subfolders, and notes what folders hold that is left out.
bool sources_pair_names(struct source *const sources[2], bool some_frames, const char *heat_folder,
                        struct error *error);

// The name of a frame that is paired by it, or NULL. It lives as long as the source.
const char *source_frame_name(const struct source *source, int64_t number);

// Makes a lone picture stand for this frame, in place of frame 0.
void source_renumber_picture(struct source *source, int64_t number);
