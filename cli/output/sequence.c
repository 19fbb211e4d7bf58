#include "cli/output/sequence.h"

#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <unistd.h>

bool sequence_create(struct output *output, enum frame_form form, frame_encoder *encode,
                     struct error *error)
{
    *(struct sequence *)output->state = (struct sequence){
        .encode = encode, .lock = PTHREAD_MUTEX_INITIALIZER, .settled = PTHREAD_COND_INITIALIZER};
    output->traits =
        (struct output_traits){.forms = 1U << form, .concurrent = true, .sequence = true};
    if (!pattern_parse_shaped(output->name, output->shape, &output->file, error))
        return false;
    int64_t count = frame_list_count(output->clip->frames);
    if (output->file.digits || count == 1)
        return true;
    const char *extension = strrchr(output->name, '.');
    return error_set(error, STATUS_BAD_INPUT,
                     "one file can't hold %" PRId64 " frames; number them, as in %.*s-%%04d%s, or "
                     "pick one with --frames",
                     count, (int)(extension - output->name), output->name, extension);
}

bool sequence_open(struct output *output, struct error *error)
{
    g_autofree char *folder = pattern_folder(&output->file);
    return staged_prepare_folder(folder, error);
}

static struct original *find_original(struct sequence *sequence, uint64_t content)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sequence->originals); i++)
        if (sequence->originals[i].state != ORIGINAL_NONE &&
            sequence->originals[i].content == content)
            return &sequence->originals[i];
    return NULL;
}

// Either gives the written original of a frame, or makes the frame one and returns its place.
static struct original *claim(struct sequence *sequence, const struct frame *frame,
                              struct original *written)
{
    struct original *claimed = NULL;
    pthread_mutex_lock(&sequence->lock);
    const struct original *found;
    while ((found = find_original(sequence, frame->content)) && found->state == ORIGINAL_WRITING)
        pthread_cond_wait(&sequence->settled, &sequence->lock);
    struct original *oldest =
        &sequence->originals[sequence->turn % G_N_ELEMENTS(sequence->originals)];
    if (found) {
        *written = *found;
    } else if (oldest->state != ORIGINAL_WRITING) {
        sequence->turn++;
        claimed = oldest;
        *claimed = (struct original){
            .state = ORIGINAL_WRITING, .content = frame->content, .number = frame->number};
    }
    pthread_mutex_unlock(&sequence->lock);
    return claimed;
}

static void settle(struct sequence *sequence, struct original *claimed, const struct staged *file)
{
    pthread_mutex_lock(&sequence->lock);
    bool written = file && fstat(fileno(staged_stream(file)), &claimed->status) == 0;
    claimed->state = written ? ORIGINAL_WRITTEN : ORIGINAL_NONE;
    pthread_cond_broadcast(&sequence->settled);
    pthread_mutex_unlock(&sequence->lock);
}

static bool is_unchanged(int descriptor, const struct stat *then)
{
    struct stat now;
    return fstat(descriptor, &now) == 0 && now.st_ino == then->st_ino &&
           now.st_size == then->st_size && now.st_mtim.tv_sec == then->st_mtim.tv_sec &&
           now.st_mtim.tv_nsec == then->st_mtim.tv_nsec;
}

// The kernel or the file server copies it, or shares its blocks. Another program may have moved or
// edited the original by now.
static bool copy_original(const struct output *output, const struct original *original,
                          struct staged *file)
{
    g_autofree char *path = output_path(output, original->number);
    int source = open(path, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return false;
    off64_t copied = 0, size = original->status.st_size;
    int target = fileno(staged_stream(file));
    while (copied < size && copy_file_range(source, NULL, target, &copied, size - copied, 0) > 0)
        continue;
    bool good = copied == size && is_unchanged(source, &original->status);
    close(source);
    return good;
}

static bool write_copy(const struct output *output, const char *path,
                       const struct original *original)
{
    struct error ignored; // encoding the frame instead meets the same fault, and reports it
    struct staged *file = staged_create(path, &ignored);
    bool written =
        file && copy_original(output, original, file) && staged_commit(file, false, &ignored);
    staged_destroy(file);
    return written;
}

bool sequence_write(struct output *output, const struct frame *frame, struct error *error)
{
    struct sequence *sequence = output->state;
    g_autofree char *path = output_path(output, frame->number);
    struct original original = {.state = ORIGINAL_NONE};
    struct original *claimed = claim(sequence, frame, &original);
    if (original.state == ORIGINAL_WRITTEN && write_copy(output, path, &original))
        return true;

    struct staged *file = staged_create(path, error);
    bool written =
        file && sequence->encode(output, frame, file, error) && staged_commit(file, false, error);
    if (claimed)
        settle(sequence, claimed, written ? file : NULL);
    staged_destroy(file);
    return written;
}
