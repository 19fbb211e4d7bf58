// Which frame to draw next, from where each open page is looking and what is cached already.
#pragma once

#include "cli/preview/frame_cache.h"

enum quality { QUALITY_DRAFT, QUALITY_FULL, QUALITY_COUNT };
enum { AGENDA_MAX_VIEWERS = 16 };

struct task {
    enum quality quality;
    int64_t number;
};

// An open page. Times are those of seconds_now.
struct viewer {
    int64_t tab; // the number that it gave itself
    int64_t frame;
    bool moving; // it is playing, or its scrub bar is held
    double moved, heard;
};

struct agenda {
    struct frame_cache caches[QUALITY_COUNT];
    int64_t frame_count; // 0 until there is a clip
    double restarted;
    bool has_failure;                          // so only what a viewer asks for is tried
    int64_t crowded_at;                        // the playhead for which no more would fit, or -1
    struct viewer viewers[AGENDA_MAX_VIEWERS]; // the last to have moved comes first
    int viewer_count;
};

struct agenda agenda_create(size_t cache_bytes);
void agenda_release(struct agenda *agenda);

// Forgets every frame.
void agenda_restart(struct agenda *agenda, int64_t frame_count, double now);

// A frame below 0 says that the page has gone. So does a long silence.
void agenda_move(struct agenda *agenda, struct viewer viewer);

// Notes that a page is still there. False if it isn't known.
bool agenda_hear(struct agenda *agenda, int64_t tab, double now);

// Of the last page to have moved, in a clip of this length.
int64_t agenda_playhead(const struct agenda *agenda, int64_t frame_count);

// False if there is nothing to do. Then `wake` is when there may be, or infinite.
bool agenda_next(struct agenda *agenda, double now, struct task *task, double *wake);

// Whether a task that has run for so many seconds should make way for another.
bool agenda_is_stale(const struct agenda *agenda, struct task task, double seconds);

// An empty file says that the frame couldn't be drawn.
void agenda_finish(struct agenda *agenda, struct task task, GBytes *file);
