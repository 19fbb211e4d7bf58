// From a preset's text to a scene with every field filled in and every limit checked.
#pragma once

#include "cli/media/listener.h"
#include "gles/base/error.h"
#include "gles/scene/request.h"

#include <stddef.h>

enum { PRESET_MAX_BYTES = 1 << 20, PRESET_DIGEST_LENGTH = 32 };

// A preset's text, which can be loaded many times.
struct preset_source {
    char *name;   // for messages
    char *path;   // NULL for standard input and built-in presets
    char *folder; // what its relative paths start from; NULL is the working directory
    char *text;   // with a zero after its size
    size_t size;
    const char *first_edition; // of a built-in preset that came with version 1, or NULL
};

// The argument is a file, "-" for standard input, or the name of a built-in preset.
struct preset_source *preset_source_read(const char *argument, struct error *error);
void preset_source_destroy(struct preset_source *source);

// Whether the argument is "-", ends in .yaml, .yml or .json, or is a built-in preset's name.
bool preset_is_named_by(const char *argument);

struct preset_variable {
    const char *name, *value;
    const char *folder; // what the value starts from if it begins a path; NULL is the working one
    bool optional;      // otherwise it is an error that the preset neither declares nor uses it

    // A path that the value has a part in must lie in or below one of these folders, which end with
    // NULL. Without them it may lie anywhere.
    const char *const *fence;
};

// Hears what a load depends on, even if the load then fails, and may hear the same thing again.
struct preset_witness {
    void (*path)(void *user, const char *path); // a file, pattern or folder, before it is read
    void (*variable)(void *user, const char *name, const char *initial); // NULL without a default
    void *user;
};

struct preset_options {
    const char *const *sets; // each KEY=VALUE, as after --set; later ones win
    int set_count;
    const struct preset_variable *variables; // later ones win
    int variable_count;
    const char *audio;                    // a track in place of the preset's, or NULL
    const struct preset_witness *witness; // or NULL
    enum pipeline pipeline;               // that will draw it
};

// Owns everything that it points to, and borrows nothing from the source or the options.
struct preset {
    struct scene scene;
    struct soundtrack audio;
    bool timed_by_audio;       // the track decides the length
    struct listener *listener; // holds what the scene hears of the track

    const struct picture *
        *pictures; // every picture in the scene, in an order that formatting leaves alone
    int picture_count;
    const char **inputs; // every file it depends on: itself, pictures, fonts and the track
    int input_count;
    const char **variables_used; // names that reached a value
    int variables_used_count;

    // Hex digest of all that decides the pixels but the pictures' contents. Formatting, comments,
    // spelled-out defaults, file names and a track that is only played leave it alone.
    char digest[PRESET_DIGEST_LENGTH + 1];

    struct arena *arena;
};

// Expands globs, but opens a video only to measure it, and the track only to measure it or listen
// to it. Any thread may call it. Errors are STATUS_BAD_INPUT and begin with their place. Warns of
// keys that have no effect, where that is no error.
struct preset *preset_load(const struct preset_source *source, const struct preset_options *options,
                           struct error *error);
void preset_destroy(struct preset *preset);

bool preset_uses_variable(const struct preset *preset, const char *name);
