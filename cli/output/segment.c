#include "cli/output/segment.h"

#include <cJSON.h>
#include <errno.h>
#include <glib.h>

#define SIGNATURE "motes_segment"
#define INFIX ".segment-"

enum { LINE_MAX_BYTES = 32768 };
#define MOST 1e15 // whole numbers stay exact in JSON

#define FIELD(name) offsetof(struct segment, name)
struct field {
    const char *key;
    size_t offset;
    double least;
};
static const struct field integers[] = {
    {"shard", FIELD(shard), 1},
    {"shards", FIELD(shard_count), 1},
    {"first", FIELD(first), 0},
    {"count", FIELD(count), 0},
    {"total", FIELD(total), 1},
    {"reorder_delay", FIELD(reorder_delay), 0},
    {"bytes", FIELD(bytes), 0},
    {"fps_numerator", FIELD(fps.numerator), 1},
    {"fps_denominator", FIELD(fps.denominator), 1},
    {"first_frame", FIELD(first_number), 0},
    {"scene_frames", FIELD(scene_frames), 1},
};
static const struct field seconds[] = {
    {"audio_start", FIELD(sound.start), -MOST},
    {"audio_fade_in", FIELD(sound.fade_in), 0},
    {"audio_fade_out", FIELD(sound.fade_out), 0},
};

char *segment_path(const char *output, struct shard shard)
{
    return g_strdup_printf("%s" INFIX "%d-of-%d", output, shard.index, shard.count);
}

bool segment_name_matches(const char *output, const char *name, struct shard *shard)
{
    if (!g_str_has_prefix(name, output) || !g_str_has_prefix(name + strlen(output), INFIX))
        return false;
    char *rest;
    int64_t index = g_ascii_strtoll(name + strlen(output) + strlen(INFIX), &rest, 10);
    int64_t count = g_str_has_prefix(rest, "-of-") ? g_ascii_strtoll(rest + 4, NULL, 10) : 0;
    if (index < 1 || index > count || count > SHARD_MAX_COUNT)
        return false;
    *shard = (struct shard){(int)index, (int)count};
    g_autofree char *proper = segment_path(output, *shard);
    return g_str_equal(name, proper);
}

static GMappedFile *map_file(const char *path, struct error *error)
{
    GMappedFile *file = g_mapped_file_new(path, false, NULL);
    if (!file)
        error_set(error, STATUS_BAD_INPUT, "can't be read: %s", strerror(errno));
    return file;
}

bool segment_digest_sound(const char *path, char digest[SUMS_DIGEST_SIZE], struct error *error)
{
    g_autoptr(GMappedFile) file = map_file(path, error);
    if (!file)
        return error_prefix(error, "%s ", path);
    sums_digest((const uint8_t *)g_mapped_file_get_contents(file), g_mapped_file_get_length(file),
                digest);
    return true;
}

bool segment_append(struct segment *segment, struct staged *file, struct error *error)
{
    FILE *stream = staged_stream(file);
    if (fseeko(stream, 0, SEEK_END) != 0)
        return staged_fail(file, errno, error);
    segment->bytes = ftello(stream);

    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, SIGNATURE, SEGMENT_VERSION);
    cJSON_AddStringToObject(record, "identity", segment->identity);
    for (size_t i = 0; i < G_N_ELEMENTS(integers); i++)
        cJSON_AddNumberToObject(record, integers[i].key,
                                (double)G_STRUCT_MEMBER(int64_t, segment, integers[i].offset));
    cJSON_AddBoolToObject(record, "alpha", segment->alpha);
    if (segment->sound.path) {
        cJSON_AddStringToObject(record, "audio", segment->sound.path);
        cJSON_AddStringToObject(record, "audio_md5", segment->sound_digest);
        for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++)
            cJSON_AddNumberToObject(record, seconds[i].key,
                                    G_STRUCT_MEMBER(double, segment, seconds[i].offset));
    }
    g_autofree char *text = cJSON_PrintUnformatted(record);
    cJSON_Delete(record);
    return fprintf(stream, "\n%s\n", text) > 0 || staged_fail(file, errno, error);
}

// NAN if it is missing.
static double number_in(const cJSON *record, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(record, key));
}

static const char *text_in(const cJSON *record, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(record, key));
}

static bool read_digest(const cJSON *record, const char *key, char digest[SUMS_DIGEST_SIZE])
{
    const char *text = text_in(record, key);
    return text && g_strlcpy(digest, text, SUMS_DIGEST_SIZE) == SUMS_DIGEST_SIZE - 1;
}

static bool read_fields(const cJSON *record, struct segment *segment)
{
    for (size_t i = 0; i < G_N_ELEMENTS(integers); i++) {
        double number = number_in(record, integers[i].key);
        if (!(number >= integers[i].least && number <= MOST))
            return false;
        G_STRUCT_MEMBER(int64_t, segment, integers[i].offset) = (int64_t)number;
    }
    segment->alpha = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(record, "alpha"));
    segment->sound.path = g_strdup(text_in(record, "audio"));
    for (size_t i = 0; segment->sound.path && i < G_N_ELEMENTS(seconds); i++) {
        double number = number_in(record, seconds[i].key);
        if (!(number >= seconds[i].least && number <= MOST))
            return false;
        G_STRUCT_MEMBER(double, segment, seconds[i].offset) = number;
    }
    return read_digest(record, "identity", segment->identity) &&
           (!segment->sound.path || read_digest(record, "audio_md5", segment->sound_digest));
}

bool segment_read(const char *path, struct segment *segment, struct error *error)
{
    *segment = (struct segment){0};
    g_autoptr(GMappedFile) file = map_file(path, error);
    if (!file)
        return false;
    const char *start = g_mapped_file_get_contents(file), *line = NULL;
    size_t size = g_mapped_file_get_length(file), tail = MIN(size, LINE_MAX_BYTES);
    if (size && start[size - 1] == '\n')
        line = memrchr(start + size - tail, '\n', tail - 1);

    cJSON *record = line ? cJSON_ParseWithLength(line, start + size - line) : NULL;
    double version = number_in(record, SIGNATURE);
    bool whole = version == SEGMENT_VERSION && read_fields(record, segment) &&
                 segment->bytes == line - start;
    cJSON_Delete(record);
    if (version > SEGMENT_VERSION)
        return error_set(error, STATUS_BAD_INPUT, "was made by a newer Motes");
    return whole || error_set(error, STATUS_BAD_INPUT, "is cut off or damaged");
}

void segment_free(struct segment *segment)
{
    g_free((char *)segment->sound.path);
    segment->sound.path = NULL;
}
