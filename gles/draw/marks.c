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

// See shaders/draw/mark_layout.h.
struct label {
    uint stripes, blocks;
};

struct painting {
    struct sheet sheet;
    const mark_block *marks;
    const struct label *labels;
    uint count;
    uint painters; // a power of two; they take the stripes in turn
};

bool marks_suit(const struct workshop *shop, const struct features *features)
{
    return shop->device->has_windows && shop->scene->width >= BRUSH_LEAST_WIDTH &&
           !features->pooled && (features->blend == BLEND_ADD || features->blend == BLEND_MIX) &&
           (features->specks || features->shape == SHAPE_DISC);
}

static uint first_own_stripe(const struct painting *painting, uint painter, uint stripes)
{
    return (stripes & 0xffff) + ((painter - stripes) & (painting->painters - 1));
}

static void paint_mark(const struct painting *painting, uint painter, uint mark)
{
    struct band band = painting->sheet.band;
    uint stripes = painting->labels[mark].stripes;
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
            uint stripes = painting->labels[i].stripes;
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

static struct area area_of(const struct label *labels, uint count)
{
    uint8_t most[4] = {0};
    for (uint i = 0; i < count; i++) {
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            uint8_t block = (uint8_t)(labels[i].blocks >> 8 * side);
            most[side] = block > most[side] ? block : most[side];
        }
    }
    struct area area = {(255 - most[0]) << MARK_BLOCK_BITS, (255 - most[1]) << MARK_BLOCK_BITS,
                        (most[2] + 1) << MARK_BLOCK_BITS, (most[3] + 1) << MARK_BLOCK_BITS};
    return area_is_empty(area) ? (struct area){0} : area;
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
    atomic_bool carried = false;
    const struct label *labels = map_whole(marks->labels);
    struct painting painting = {
        {marking->band, map_whole(marking->sums), map_whole(marking->planes), &carried,
         .averages = features->blend == BLEND_MIX, .streaks = features->shutter || features->trail,
         .trail = features->trail, .occluded = features->occluded},
        .marks = map_whole(marks->buffer),
        .count = count,
        .painters = count_painters(marking),
    };
    bool mapped = labels && painting.marks && painting.sheet.sums && painting.sheet.planes;
    if (mapped) {
        marking->left_some |= labels[0].stripes != 0;
        painting.labels = &labels[1];
        parallel_for((int)painting.painters, painting.painters, 1, paint_stripes, &painting);
        marking->trace->carried |= carried;
        marking->trace->area = area_union(marking->trace->area, area_of(painting.labels, count));
    }
    const GLuint buffers[] = {marks->labels, marks->buffer, marking->sums, marking->planes};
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
                            buffer_create((1 + count) * sizeof(struct label)), count};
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
        buffer_write(marks->labels, 0, sizeof(uint), &(uint){0});
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_LABELS, marks->labels);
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
    glDeleteBuffers(2, (GLuint[]){marks->buffer, marks->labels});
}
