// Some faults reach us only as lines in FFmpeg's log, of which a process has one.
#pragma once

struct log_listener {
    void (*hear)(void *user, const void *source, int level, const char *line);
    void *user;
};

// Hands the listener this thread's warnings and errors, until it is replaced by NULL.
void ffmpeg_log_listen(const struct log_listener *listener);
