// All that the painter and the pages' requests share. Any thread may use it.
#pragma once

#include "cli/preview/edition.h"

enum { DESK_WAIT_SECONDS = 5 };

struct desk;

struct desk *desk_create(const char *name, size_t cache_bytes);
void desk_destroy(struct desk *desk);

// For pages.

// JSON, which page/link.js describes. While its serial is still `after`, it waits for a change, but
// only for so long. Free it with g_free.
char *desk_report(struct desk *desk, int64_t tab, int64_t after);

void desk_move(struct desk *desk, int64_t tab, int64_t frame, bool moving);

// As choices_set, and the preset is then read again. False if it has nothing of that name.
bool desk_choose(struct desk *desk, const char *group, const char *name, cJSON *value);

// A new reference, or NULL if that frame of that look isn't cached.
GBytes *desk_frame(struct desk *desk, const char *look, struct task task);
struct tune desk_tune(struct desk *desk);

// For the painter.

// Asks for the preset to be read again.
void desk_outdate(struct desk *desk);

// Waits for a frame to draw. False if the preset must be read first.
bool desk_await_task(struct desk *desk, struct task *task);
bool desk_is_stale(struct desk *desk, struct task task, double seconds);
void desk_note_progress(struct desk *desk, double share);

// Takes over the mistake, which comes with an empty file. With neither, the task was abandoned.
void desk_finish_task(struct desk *desk, struct task task, GBytes *file, cJSON *mistake);

// Gives a copy of the choices.
cJSON *desk_start_reading(struct desk *desk);
int64_t desk_playhead(struct desk *desk, int64_t frame_count);

// Takes over the variables and the mistake. With a mistake there is no edition, and the last one's
// frames stay. `can_paint` says whether more can be drawn.
void desk_finish_reading(struct desk *desk, const struct edition *edition, cJSON *variables,
                         cJSON *mistake, bool can_paint);

// It is shown until the next reading.
void desk_warn(struct desk *desk, const char *text);

// Ends every wait for a report, now and from now on.
void desk_close(struct desk *desk);
