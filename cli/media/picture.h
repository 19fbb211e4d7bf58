// Anything that a preset can show: a file, built-in artwork, text or a video.
#pragma once

#include "cli/media/dressing.h"
#include "cli/media/keying.h"
#include "gles/scene/assets.h"

// A preset writes built-in artwork as this followed by its name.
#define ARTWORK_PREFIX "builtin:"
#define TEXT_DEFAULT_FAMILY "Inter"

enum {
    TEXT_MAX_BYTES = 4096,
    PICTURE_MAX_PARTS = 64,   // of a stack, and spans of a text
    PICTURE_DIGEST_SIZE = 33, // 32 hexadecimal digits and a terminator
};

enum picture_kind {
    PICTURE_FILE,
    PICTURE_ARTWORK,
    PICTURE_TEXT,
    PICTURE_STACK,
    PICTURE_VIDEO,
    PICTURE_MODEL
};
enum text_align { TEXT_CENTER, TEXT_LEFT, TEXT_RIGHT, TEXT_START, TEXT_END };

struct text {
    const char *string;    // UTF-8, never markup
    const char *family;    // an installed family; not read where there is a font file
    const char *font_file; // or NULL
    int weight;            // 100 to 1000; 400 is regular and 700 bold
    bool italic;
    double color[4]; // sRGB-encoded, 0 to 1, with straight alpha
    enum text_align align;
    double letter_spacing; // added between letters, in ems: -0.5 to 4, usually 0
    double line_height;    // a multiple of the font's own: 0.25 to 8, usually 1
    double font_size;      // the em, as a share of the frame's shorter side; 0 is as large as fits
    const struct text *spans; // in place of the string; their `align` and `line_height` aren't read
    int span_count;
    bool keeps_indents; // spaces at a line's start count, as version 1 has them
};

struct playback {
    double start; // how far into the video its picture's clock begins, in seconds
    bool loop;
    struct rational fps; // of numbered stills
};

struct modelling {
    enum up up;
    int points; // or 0, to suit the frame
    enum { BOUNDS_BOX, BOUNDS_SPHERE, BOUNDS_TURNTABLE } bounds;
    int sculpture; // which built-in model, from 1; or 0
};

// Plain data. Whoever fills it in owns the strings. The functions here take no stack, and see only
// the bare image or text; composition.h draws the rest.
struct picture {
    enum picture_kind kind;
    const char *path; // a file's, ready to open; or the artwork's name, without the prefix
    struct text text;
    const char *place; // such as "a.yaml:3:13", put before every error; or NULL

    double height;   // a share of the frame's shorter side, or 0 for all the room
    bool trim;       // of an SVG: it is as large as its artwork, and not as its page
    bool trim_given; // by the preset; otherwise a path decides
    struct dressing dressing;
    const struct picture **parts; // of a stack, from the top; none is a stack. It aligns as a text
    int part_count;
    double gap;

    const char *
        *files; // that an SVG file links to; or a video's stills, when its path is a pattern
    int file_count;
    struct color_key key;
    const struct picture *alpha_from; // or NULL
    struct playback playback;
    struct modelling modelling;   // a model has only this, its path, its place and its files
    const struct original *frame; // a video is this, or else its frame at its start; see player.h
};

struct caption {
    const struct picture *picture; // or NULL
    struct framing framing;
};

// What a slide has besides its picture.
struct staging {
    struct paint fill;
    double zoom[2]; // as its hold begins, and as it ends
    struct caption caption;
};

// The last few files decoded, the digests of all, and the fonts. Make one for the process, so that
// checking, digesting and every row of a batch share the work. Any thread may use it.
struct picture_cache;

struct picture_cache *picture_cache_create(int threads);
void picture_cache_destroy(struct picture_cache *cache);

int picture_cache_threads(const struct picture_cache *cache);
struct fonts *picture_cache_fonts(const struct picture_cache *cache);

// For a cache that serves one preset again and again: from now on it also keeps pictures at the
// sizes that were asked for, in a memo that others may share. Until then the memo is NULL.
void picture_cache_remember(struct picture_cache *cache);
struct memo *picture_cache_memo(const struct picture_cache *cache);

// Forgets what came from files that have changed since. Nothing else may be using the cache.
void picture_cache_refresh(struct picture_cache *cache);

// Lets the cache hold at least this many decoded pictures. It starts with room for two.
void picture_cache_reserve(struct picture_cache *cache, int count);

// Finds what can be found without decoding: a missing, truncated or oversized file, or an unknown
// format.
bool picture_probe(const struct picture *picture, struct error *error);

// Decodes or draws the whole picture, unless that has succeeded before.
bool picture_check(struct picture_cache *cache, const struct picture *picture, struct error *error);

// An MD5 of the decoded pixels and their size. Text and SVG are drawn at a fixed size for it. A
// video's is of one frame, and of all its bytes.
bool picture_digest(struct picture_cache *cache, const struct picture *picture,
                    char digest[PICTURE_DIGEST_SIZE], struct error *error);

// In pixels, upright. For text, only their ratio means anything.
bool picture_measure(struct picture_cache *cache, const struct picture *picture, double *width,
                     double *height, struct error *error);

// Whether a picture that has been measured is sharp at any size, as SVG and text are.
bool picture_is_drawn(struct picture_cache *cache, const struct picture *picture);

// As `struct assets` describes for load_model.
bool picture_sample(struct picture_cache *cache, const struct picture *model,
                    struct sampling_plan plan, struct point_set *points, struct error *error);

// Puts the picture's place and file before the error's message. Always false.
bool picture_blame(const struct picture *picture, struct error *error);

// Sized as `struct assets` describes for load_image, except that text is never cropped: to cover
// a box, it is contained in it and padded. The caller frees the pixels.
bool picture_load(struct picture_cache *cache, const struct picture *picture, int width, int height,
                  enum fit fit, struct image *image, struct error *error);
