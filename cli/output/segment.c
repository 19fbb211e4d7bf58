#include "cli/output/segment.h"

#include <cJSON.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <isa-l/crc64.h>
#include <sys/stat.h>
#include <unistd.h>

#define SIGNATURE "motes_segment"
#define INFIX ".segment-"

enum { LINE_MAX_BYTES = 1 << 20, CHECKSUM_SIZE = 17 };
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

bool segment_written(const char *path, int64_t *written)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *written = status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
    return true;
}

void segment_list_frames(struct segment *segment, const struct frame_list *list)
{
    GString *text = g_string_new(NULL);
    for (int64_t i = segment->first, end = i + segment->count; i < end;) {
        int64_t first = frame_list_at(list, i++), last = first;
        int64_t step = i < end ? frame_list_at(list, i) - first : 0;
        while (step > 0 && i < end && frame_list_at(list, i) == last + step)
            last = frame_list_at(list, i++);
        g_string_append_printf(text, "%s%" PRId64, text->len ? "," : "", first);
        if (last > first)
            g_string_append_printf(text, "-%" PRId64, last);
        if (last > first && step > 1)
            g_string_append_printf(text, "x%" PRId64, step);
    }
    segment->frames = g_string_free(text, false);
}

char *segment_describe_whole(const struct segment *segment)
{
    // The track's path may differ from one machine to the next, and JSON rounds its times.
    const struct soundtrack *sound = &segment->sound;
    return g_strdup_printf(
        "%s %" PRId64 " %" PRId64 "/%" PRId64 " %" PRId64 " %" PRId64 " %d %s %g %g %g",
        segment->identity, segment->total, segment->fps.numerator, segment->fps.denominator,
        segment->first_number, segment->scene_frames, segment->alpha, segment->sound_digest,
        sound->start, sound->fade_in, sound->fade_out);
}

// Of the video, and then of the list of its frames, for which no other segment can vouch.
static bool compute_checksum(int file, const struct segment *segment, char checksum[CHECKSUM_SIZE])
{
    uint8_t block[65536];
    uint64_t crc = 0;
    for (int64_t done = 0; done < segment->bytes;) {
        size_t size = MIN(segment->bytes - done, (int64_t)sizeof block);
        errno = EIO;
        ssize_t got = TEMP_FAILURE_RETRY(pread(file, block, size, done));
        if (got <= 0)
            return false;
        crc = crc64_ecma_refl(crc, block, got);
        done += got;
    }
    if (segment->frames)
        crc = crc64_ecma_refl(crc, (const uint8_t *)segment->frames, strlen(segment->frames));
    snprintf(checksum, CHECKSUM_SIZE, "%016" PRIx64, crc);
    return true;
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
    char checksum[CHECKSUM_SIZE];
    if (!compute_checksum(fileno(stream), segment, checksum))
        return staged_fail(file, errno, error);

    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, SIGNATURE, SEGMENT_VERSION);
    cJSON_AddStringToObject(record, "identity", segment->identity);
    for (size_t i = 0; i < G_N_ELEMENTS(integers); i++)
        cJSON_AddNumberToObject(record, integers[i].key,
                                (double)G_STRUCT_MEMBER(int64_t, segment, integers[i].offset));
    cJSON_AddStringToObject(record, "frames", segment->frames);
    cJSON_AddStringToObject(record, "crc64", checksum);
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
    segment->frames = g_strdup(text_in(record, "frames"));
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

static bool verify(const char *path, const struct segment *segment, const char *due,
                   struct error *error)
{
    char checksum[CHECKSUM_SIZE];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool read = file >= 0 && compute_checksum(file, segment, checksum);
    int code = errno;
    if (file >= 0)
        close(file);
    if (!read)
        return error_set(error, STATUS_BAD_INPUT, "can't be read: %s", strerror(code));
    return g_strcmp0(checksum, due) == 0 ||
           error_set(error, STATUS_BAD_INPUT, "is damaged: it doesn't match its checksum");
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
    bool summed = cJSON_HasObjectItem(record, "crc64"); // Motes 1.0 wrote none
    g_autofree char *checksum = g_strdup(text_in(record, "crc64"));
    cJSON_Delete(record);
    if (version > SEGMENT_VERSION)
        return error_set(error, STATUS_BAD_INPUT, "was made by a newer Motes");
    if (!whole)
        return error_set(error, STATUS_BAD_INPUT, "is cut off or damaged");
    return !summed || verify(path, segment, checksum, error);
}

void segment_free(struct segment *segment)
{
    g_free((char *)segment->sound.path);
    segment->sound.path = NULL;
    g_clear_pointer(&segment->frames, g_free);
}
