#include "gles/draw/marks.h"

#include "gles/base/parallel.h"
#include "gles/device/storage.h"
#include "gles/draw/brush.h"

enum {
    MOST_PAINTERS = 16,
    MARKS_EACH = 16384, // in a chunk, for each painter
    RUN = 512,          // marks that a painter looks through at a time
    AHEAD = 6,          // marks between asking for memory and using it
};

struct painting {
    struct sheet sheet;
    const mark_block *marks;
    const uint *stripes;
    uint count;
    uint painters; // a power of two; they take the stripes in turn
};

bool marks_suit(const struct device *device, const struct features *features)
{
    return device->has_windows && !features->channel_lanes &&
           (features->blend == BLEND_ADD || features->blend == BLEND_MIX) &&
           (features->specks || features->shape == SHAPE_DISC);
}

static uint first_own_stripe(const struct painting *painting, uint painter, uint stripes)
{
    return (stripes & 0xffff) + ((painter - stripes) & (painting->painters - 1));
}

static void paint_mark(const struct painting *painting, uint painter, uint mark)
{
    struct band band = painting->sheet.band;
    uint stripes = painting->stripes[mark];
    for (uint stripe = first_own_stripe(painting, painter, stripes); stripe < stripes >> 16;
         stripe += painting->painters) {
        int top = (int)(stripe << MARK_STRIPE_BITS), end = top + (1 << MARK_STRIPE_BITS);
        brush_paint(&painting->sheet, &painting->marks[mark], band.top + top,
                    band.top + (end < band.rows ? end : band.rows));
    }
}

static void paint_stripes(void *context, size_t painter, size_t end)
{
    (void)end;
    const struct painting *painting = context;
    for (uint first = 0; first < painting->count; first += RUN) {
        uint own[RUN], count = 0;
        for (uint i = first; i < first + RUN && i < painting->count; i++) {
            uint stripes = painting->stripes[i];
            own[count] = i;
            count += first_own_stripe(painting, (uint)painter, stripes) < stripes >> 16;
        }
        for (uint i = 0; i < count; i++) {
            if (i + 2 * AHEAD < count)
                __builtin_prefetch(&painting->marks[own[i + 2 * AHEAD]]);
            if (i + AHEAD < count)
                brush_foresee(&painting->sheet, &painting->marks[own[i + AHEAD]]);
            paint_mark(painting, (uint)painter, own[i]);
        }
    }
}

static uint count_painters(const struct marking *marking)
{
    int threads = marking->swarm->shop->options.threads, painters = 1;
    while (2 * painters <= threads && painters < MOST_PAINTERS &&
           painters << MARK_STRIPE_BITS < marking->band.rows)
        painters *= 2;
    return painters;
}

static void *map_whole(GLuint buffer)
{
    GLint64 size = 0;
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glGetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
    return glMapBufferRange(GL_COPY_READ_BUFFER, 0, size, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
}

static bool paint_chunk(const struct marks *marks, struct marking *marking, uint count,
                        struct error *error)
{
    const struct features *features = marking->features;
    const uint *queue = map_whole(marks->queue);
    struct painting painting = {
        {marking->band, map_whole(marking->sums), map_whole(marking->planes),
         .averages = features->blend == BLEND_MIX, .streaks = features->shutter || features->trail,
         .trail = features->trail, .occluded = features->occluded},
        .marks = map_whole(marks->buffer),
        .count = count,
        .painters = count_painters(marking),
    };
    bool mapped = queue && painting.marks && painting.sheet.sums && painting.sheet.planes;
    if (mapped) {
        marking->left_some |= queue[0] != 0;
        painting.stripes = &queue[(size_t)QUEUE_HEADER];
        parallel_for((int)painting.painters, painting.painters, 1, paint_stripes, &painting);
    }
    const GLuint buffers[] = {marks->queue, marks->buffer, marking->sums, marking->planes};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) {
        glBindBuffer(GL_COPY_READ_BUFFER, buffers[i]);
        glUnmapBuffer(GL_COPY_READ_BUFFER);
    }
    return mapped ||
           (device_is_well(marking->swarm->shop->device, error) && error_out_of_memory(error));
}

static void reserve(struct marks *marks, uint count)
{
    if (count <= marks->room)
        return;
    marks_release(marks);
    *marks = (struct marks){buffer_create(count * sizeof(mark_block)),
                            buffer_create((QUEUE_HEADER + count) * sizeof(uint)), count};
}

bool marks_draw(struct marks *marks, struct marking *marking, struct error *error)
{
    struct swarm *swarm = marking->swarm;
    if (!program_use(swarm->shop->device, "mark.comp", marking->features, error))
        return false;
    band_send(marking->band);
    if (!marking->features->specks)
        glUniform1ui(UNIFORM_STAGE, marking->after_specks);

    size_t fitting = swarm->shop->options.block_limit / sizeof(mark_block);
    uint wanted = MARKS_EACH * count_painters(marking);
    uint most = wanted < fitting ? wanted : (uint)fitting;
    bool drawn = true;
    for (struct chunk chunk = {0};
         drawn && swarm_next_chunk(swarm, &chunk, swarm->all.count, most);) {
        reserve(marks, chunk.count);
        buffer_write(marks->queue, 0, sizeof(uint), &(uint){0});
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_QUEUE, marks->queue);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_MARKS, marks->buffer);
        dispatch_threads(chunk.count);
        drawn = paint_chunk(marks, marking, chunk.count, error);
        double share = (double)(chunk.first + chunk.count) / (double)swarm->all.count;
        pace_add(swarm->shop->pace, chunk.count, (marking->sample + share) / swarm->samples);
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_PLANES, marking->planes);
    return drawn;
}

void marks_release(struct marks *marks)
{
    glDeleteBuffers(2, (GLuint[]){marks->buffer, marks->queue});
}
