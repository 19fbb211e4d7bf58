// Hashes frames on any thread, and lists them in order at the end.
#include "cli/base/staged.h"
#include "cli/output/kind.h"

#include <glib.h>
#include <pthread.h>

struct checksums {
    struct staged *file;
    pthread_mutex_t lock;
    GArray *frames;        // of struct sums_frame, as they were finished
    uint64_t last_content; // of the last of them
};

static bool checksums_create(struct output *output, struct uptake *uptake, struct error *error)
{
    *(struct checksums *)output->state =
        (struct checksums){.lock = PTHREAD_MUTEX_INITIALIZER,
                           .frames = g_array_new(false, false, sizeof(struct sums_frame))};
    uptake->bit_depth |= output->clip->encoder.bit_depth == 8;
    output_name_file(output);
    output->traits = (struct output_traits){
        .forms = 1U << FRAME_RGBA8, .concurrent = true, .needs_digests = true};
    return output_refuse_shards(output, error);
}

static bool checksums_open(struct output *output, struct error *error)
{
    struct checksums *checksums = output->state;
    checksums->file = staged_create_with_folder(output->name, error);
    return checksums->file != NULL;
}

static bool checksums_write(struct output *output, const struct frame *frame, struct error *error)
{
    (void)error;
    struct checksums *checksums = output->state;
    GArray *frames = checksums->frames;
    struct sums_frame line = {0};
    pthread_mutex_lock(&checksums->lock);
    if (frames->len && checksums->last_content == frame->content)
        line = g_array_index(frames, struct sums_frame, frames->len - 1);
    pthread_mutex_unlock(&checksums->lock);

    line.number = frame->number;
    if (!line.digest[0])
        sums_digest(frame->forms[FRAME_RGBA8], (size_t)frame->width * frame->height * 4,
                    line.digest);

    pthread_mutex_lock(&checksums->lock);
    g_array_append_val(frames, line);
    checksums->last_content = frame->content;
    pthread_mutex_unlock(&checksums->lock);
    return true;
}

static bool checksums_finish(struct output *output, struct error *error)
{
    struct checksums *checksums = output->state;
    const struct clip *clip = output->clip;
    g_array_sort(checksums->frames, sums_frame_order);
    struct sums sums = {.width = clip->width,
                        .height = clip->height,
                        .fps = clip->fps,
                        .frame_count = clip->frame_count,
                        .inputs = clip->inputs,
                        .input_count = clip->input_count,
                        .frames = (const struct sums_frame *)checksums->frames->data,
                        .count = checksums->frames->len};
    g_strlcpy(sums.preset_digest, clip->preset_digest, sizeof sums.preset_digest);
    g_autofree char *text = sums_format(&sums);
    return staged_write(checksums->file, text, strlen(text), error) &&
           staged_commit(checksums->file, true, error);
}

static void checksums_destroy(struct output *output)
{
    struct checksums *checksums = output->state;
    staged_destroy(checksums->file);
    g_array_unref(checksums->frames);
}

const struct output_kind sums_output = {.state_size = sizeof(struct checksums),
                                        .create = checksums_create,
                                        .open = checksums_open,
                                        .write = checksums_write,
                                        .finish = checksums_finish,
                                        .destroy = checksums_destroy};
