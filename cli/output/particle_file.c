#include "cli/output/particle_file.h"

#include "cli/base/interrupt.h"
#include "gles/base/srgb_byte.h"

#include <csv.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <pthread.h>

struct run {
    struct vertex *vertices;
    size_t count, room;
};

struct dump {
    const struct scene *scene;
    FILE *stream;
    const char *name;
    uint64_t count;

    // One run is written while the next is worked out.
    struct run written, spare;
    pthread_t writer;
    bool writing;
    int failure; // the writer's errno
};

// Viewers read `red` to `alpha` as 8-bit sRGB; `r` to `a` are the CSV's values.
struct vertex {
    float position[3], size, color[4];
    uint8_t encoded[4];
    uint32_t layer, id;
};

static bool check_stream(const struct dump *dump, struct error *error)
{
    if (ferror(dump->stream))
        return error_set(error, STATUS_OUTPUT, "%s: %s", dump->name, g_strerror(errno));
    return interrupt_check(error);
}

static char *layer_field(const struct scene *scene, int layer)
{
    const char *name = scene->layers[layer].name;
    if (!name)
        return g_strdup_printf("%d", layer);
    if (!strpbrk(name, ",\"\r\n"))
        return g_strdup(name);
    size_t size = csv_write(NULL, 0, name, strlen(name));
    char *quoted = g_malloc0(size + 1);
    csv_write(quoted, size, name, strlen(name));
    return quoted;
}

// Nine digits give a float back exactly.
static bool put_rows(void *user, int layer, const struct particle_record *records, size_t count,
                     struct error *error)
{
    const struct dump *dump = user;
    g_autofree char *field = layer_field(dump->scene, layer);
    for (const struct particle_record *p = records; p < records + count; p++)
        fprintf(dump->stream, "%s,%" PRIu32 ",%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g\n", field,
                p->id, p->position[0], p->position[1], p->position[2], p->size, p->color[0],
                p->color[1], p->color[2], p->color[3]);
    return check_stream(dump, error);
}

static void *write_run(void *user)
{
    struct dump *dump = user;
    if (fwrite(dump->written.vertices, sizeof(struct vertex), dump->written.count, dump->stream) <
        dump->written.count)
        dump->failure = errno;
    // The disk starts now on what the commit will wait for.
    sync_file_range(fileno(dump->stream), 0, 0, SYNC_FILE_RANGE_WRITE);
    return NULL;
}

static void await_run(struct dump *dump)
{
    if (dump->writing)
        pthread_join(dump->writer, NULL);
    dump->writing = false;
    errno = dump->failure;
}

static bool put_vertices(void *user, int layer, const struct particle_record *records, size_t count,
                         struct error *error)
{
    struct dump *dump = user;
    struct run run = dump->spare;
    if (count > run.room) {
        run.vertices = g_renew(struct vertex, run.vertices, count);
        run.room = count;
    }
    run.count = count;
    const struct srgb_bytes *table = srgb_bytes();
    for (size_t i = 0; i < count; i++) {
        const struct particle_record *p = &records[i];
        struct vertex *vertex = &run.vertices[i];
        memcpy(vertex->position, p->position, sizeof vertex->position);
        vertex->size = p->size;
        memcpy(vertex->color, p->color, sizeof vertex->color);
        for (int part = 0; part < 3; part++)
            vertex->encoded[part] = srgb_byte(table, p->color[part]);
        vertex->encoded[3] = share_byte(p->color[3]);
        vertex->layer = layer;
        vertex->id = p->id;
    }
    await_run(dump);
    dump->spare = dump->written;
    dump->written = run;
    dump->count += count;
    if (!check_stream(dump, error))
        return false;
    if (count && !(dump->writing = pthread_create(&dump->writer, NULL, write_run, dump) == 0))
        write_run(dump);
    return true;
}

// Always the same length, so that it can be written again once the count is known.
static void put_ply_header(const struct dump *dump)
{
    char count[24];
    int digits = snprintf(count, sizeof count, "%" PRIu64, dump->count);
    fprintf(dump->stream,
            "ply\nformat binary_%s_endian 1.0\ncomment %*sMotes\nelement vertex %s\n"
            "property float x\nproperty float y\nproperty float z\nproperty float size\n"
            "property float r\nproperty float g\nproperty float b\nproperty float a\n"
            "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n"
            "property uint layer\nproperty uint id\nend_header\n",
            G_BYTE_ORDER == G_LITTLE_ENDIAN ? "little" : "big", 20 - digits, "", count);
}

bool particle_file_write(struct renderer *renderer, const struct scene *scene, struct rational time,
                         enum particle_format format, FILE *stream, const char *name,
                         struct error *error)
{
    struct dump dump = {scene, stream, name, .count = 0};
    if (format == PARTICLES_CSV) {
        fputs("layer,id,x,y,z,size,r,g,b,a\n", stream);
        return renderer_dump(renderer, time, put_rows, &dump, error);
    }
    put_ply_header(&dump);
    bool dumped = renderer_dump(renderer, time, put_vertices, &dump, error);
    await_run(&dump);
    dumped = dumped && check_stream(&dump, error);
    g_free(dump.written.vertices);
    g_free(dump.spare.vertices);
    if (!dumped)
        return false;
    if (fseek(stream, 0, SEEK_SET) != 0)
        return error_set(error, STATUS_OUTPUT, "%s: %s", name, g_strerror(errno));
    put_ply_header(&dump);
    return check_stream(&dump, error);
}
