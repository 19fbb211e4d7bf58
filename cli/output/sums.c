#include "cli/output/sums.h"

#include "cli/base/parse.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <libavutil/md5.h>

#define SIGNATURE "motes-sums"

enum { DIGEST_LENGTH = SUMS_DIGEST_SIZE - 1 };

void sums_digest(const uint8_t *pixels, size_t size, char digest[SUMS_DIGEST_SIZE])
{
    uint8_t md5[DIGEST_LENGTH / 2];
    av_md5_sum(md5, pixels, size);
    for (size_t i = 0; i < sizeof md5; i++)
        g_snprintf(digest + 2 * i, 3, "%02x", md5[i]);
}

char *sums_format(const struct sums *sums)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "# " SIGNATURE " %d\n", SUMS_VERSION);
    if (sums->width)
        g_string_append_printf(text, "# resolution %dx%d\n", sums->width, sums->height);
    if (sums->fps.numerator)
        g_string_append_printf(text, "# fps %" PRId64 "/%" PRId64 "\n", sums->fps.numerator,
                               sums->fps.denominator);
    if (sums->frame_count)
        g_string_append_printf(text, "# frames %" PRId64 "\n", sums->frame_count);
    if (sums->preset_digest[0])
        g_string_append_printf(text, "# preset %s\n", sums->preset_digest);
    for (int i = 0; i < sums->input_count; i++) {
        g_autofree char *name = g_strdelimit(g_strdup(sums->inputs[i].name), "\r\n", ' ');
        g_string_append_printf(text, "# input %s %s\n", sums->inputs[i].digest, name);
    }
    for (size_t i = 0; i < sums->count; i++)
        g_string_append_printf(text, "%" PRId64 " %s\n", sums->frames[i].number,
                               sums->frames[i].digest);
    return g_string_free(text, false);
}

int sums_frame_order(const void *a, const void *b)
{
    const struct sums_frame *first = a, *second = b;
    return (first->number > second->number) - (first->number < second->number);
}

const struct sums_frame *sums_find(const struct sums *sums, int64_t number)
{
    struct sums_frame key = {.number = number};
    return sums->count ? bsearch(&key, sums->frames, sums->count, sizeof key, sums_frame_order)
                       : NULL;
}

struct reader {
    struct sums *sums;
    GArray *inputs, *frames;
};

// Cuts the first word off the text.
static char *next_word(char **text)
{
    char *word = *text + strspn(*text, " \t");
    *text = word + strcspn(word, " \t");
    if (**text)
        *(*text)++ = '\0';
    *text += strspn(*text, " \t");
    return word;
}

static bool read_digest(const char *text, char digest[SUMS_DIGEST_SIZE], struct error *error)
{
    if (strlen(text) != DIGEST_LENGTH || strspn(text, "0123456789abcdefABCDEF") != DIGEST_LENGTH)
        return error_set(error, STATUS_BAD_INPUT, "\"%.64s\" is not an MD5 of %d hex digits", text,
                         DIGEST_LENGTH);
    for (int i = 0; i < SUMS_DIGEST_SIZE; i++)
        digest[i] = g_ascii_tolower(text[i]);
    return true;
}

static bool read_version(const char *text, struct error *error)
{
    int64_t version;
    if (!parse_integer(text, 1, INT32_MAX, &version, error))
        return false;
    return version <= SUMS_VERSION ||
           error_set(error, STATUS_BAD_INPUT,
                     "version %" PRId64 " of the format needs a newer Motes; this one reads %d",
                     version, SUMS_VERSION);
}

static bool read_rate(const char *text, struct rational *fps, struct error *error)
{
    return parse_rational(text, fps, error) &&
           (fps->numerator > 0 || error_set(error, STATUS_BAD_INPUT, "fps must be above 0"));
}

// A line with any other first word is a comment.
static bool read_header_line(struct reader *reader, char *line, struct error *error)
{
    struct sums *sums = reader->sums;
    const char *key = next_word(&line), *value = next_word(&line);
    if (g_str_equal(key, "input") && strlen(value) == DIGEST_LENGTH) {
        struct sums_input input;
        if (!read_digest(value, input.digest, error))
            return false;
        input.name = g_strdup(line);
        g_array_append_val(reader->inputs, input);
        return true;
    }
    if (*line || !*value)
        return true;
    if (g_str_equal(key, SIGNATURE))
        return read_version(value, error);
    if (g_str_equal(key, "resolution"))
        return parse_resolution(value, &sums->width, &sums->height, error);
    if (g_str_equal(key, "fps"))
        return read_rate(value, &sums->fps, error);
    if (g_str_equal(key, "frames"))
        return parse_integer(value, 1, INT64_C(1) << 53, &sums->frame_count, error);
    if (g_str_equal(key, "preset"))
        return read_digest(value, sums->preset_digest, error);
    return true;
}

static bool read_line(struct reader *reader, char *line, struct error *error)
{
    if (!*g_strstrip(line))
        return true;
    if (*line == '#')
        return read_header_line(reader, line + 1, error);

    const char *number = next_word(&line);
    struct sums_frame frame;
    if (!g_ascii_string_to_signed(number, 10, 0, INT64_MAX - 1, &frame.number, NULL) || !*line)
        return error_set(error, STATUS_BAD_INPUT, "expected a frame's number and its MD5");
    if (!read_digest(line, frame.digest, error))
        return false;
    g_array_append_val(reader->frames, frame);
    return true;
}

static bool read_lines(struct reader *reader, const char *text, size_t size, const char *name,
                       struct error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (size && memchr(text, '\0', size))
        return error_set(error, STATUS_BAD_INPUT, "%s: not UTF-8 text, as a .sums file is", name);
    size_t at = size >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    for (size_t number = 1; at < size; number++) {
        const char *end = memchr(text + at, '\n', size - at);
        size_t length = end ? (size_t)(end - text) - at : size - at;
        g_autofree char *line = g_strndup(text + at, length);
        if (!read_line(reader, line, error))
            return error_prefix(error, "%s:%zu: ", name, number);
        at += length + 1;
    }
    return true;
}

static bool check_frames(const struct sums *sums, const char *name, struct error *error)
{
    for (size_t i = 0; i < sums->count; i++) {
        int64_t number = sums->frames[i].number;
        if (i > 0 && number == sums->frames[i - 1].number)
            return error_set(error, STATUS_BAD_INPUT, "%s: frame %" PRId64 " is listed twice", name,
                             number);
        if (sums->frame_count && number >= sums->frame_count)
            return error_set(error, STATUS_BAD_INPUT,
                             "%s: frame %" PRId64 " is past the end of a clip of %" PRId64, name,
                             number, sums->frame_count);
    }
    return true;
}

struct sums *sums_parse(const char *text, size_t size, const char *name, struct error *error)
{
    struct sums *sums = g_new0(struct sums, 1);
    struct reader reader = {.sums = sums,
                            .inputs = g_array_new(false, false, sizeof(struct sums_input)),
                            .frames = g_array_new(false, false, sizeof(struct sums_frame))};
    bool good = read_lines(&reader, text, size, name, error);
    g_array_sort(reader.frames, sums_frame_order);
    sums->input_count = (int)reader.inputs->len;
    sums->inputs = (const struct sums_input *)g_array_free(reader.inputs, false);
    sums->count = reader.frames->len;
    sums->frames = (const struct sums_frame *)g_array_free(reader.frames, false);
    if (good && check_frames(sums, name, error))
        return sums;
    sums_destroy(sums);
    return NULL;
}

struct sums *sums_read(const char *path, struct error *error)
{
    g_autofree char *text = NULL;
    size_t size;
    if (g_file_get_contents(path, &text, &size, NULL))
        return sums_parse(text, size, path, error);
    error_set(error, STATUS_BAD_INPUT, "%s: %s", path, strerror(errno));
    return NULL;
}

void sums_destroy(struct sums *sums)
{
    if (!sums)
        return;
    for (int i = 0; i < sums->input_count; i++)
        g_free((char *)sums->inputs[i].name);
    g_free((void *)sums->inputs);
    g_free((void *)sums->frames);
    g_free(sums);
}
