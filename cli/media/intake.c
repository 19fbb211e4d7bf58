#include "cli/media/intake.h"

#include "cli/media/file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

bool intake_open(struct intake *intake, const char *path, struct error *error)
{
    *intake = (struct intake){.file = file_open(path, error)};
    struct stat status = {0};
    if (intake->file < 0)
        return false;
    fstat(intake->file, &status);
    intake->size = (uint64_t)status.st_size;
    return true;
}

void intake_close(struct intake *intake)
{
    if (intake->file >= 0)
        close(intake->file);
    g_free(intake->buffer);
}

struct intake intake_share(const struct intake *intake, uint64_t at)
{
    return (struct intake){intake->file, intake->size, .at = at};
}

static size_t held(const struct intake *intake)
{
    return intake->at >= intake->from && intake->at < intake->until ? intake->until - intake->at
                                                                    : 0;
}

static void refill(struct intake *intake)
{
    if (!intake->buffer)
        intake->buffer = g_malloc(INTAKE_MOST + 1);
    size_t wanted = intake->at < intake->size ? MIN(intake->size - intake->at, INTAKE_MOST) : 0;
    size_t size = 0;
    while (size < wanted && !intake->fault) {
        ssize_t got =
            pread(intake->file, intake->buffer + size, wanted - size, (off_t)(intake->at + size));
        if (got > 0)
            size += got;
        else if (got == 0 || errno != EINTR)
            intake->fault = got ? g_strerror(errno) : "the file shrank while it was being read";
    }
    intake->buffer[size] = 0;
    intake->from = intake->at;
    intake->until = intake->at + size;
}

const uint8_t *intake_take(struct intake *intake, size_t size)
{
    if (held(intake) < MAX(size, 1))
        refill(intake);
    if (held(intake) < size)
        return NULL;
    intake->at += size;
    return (const uint8_t *)intake->buffer + (intake->at - size - intake->from);
}

// False if the line, or the LF after its CR, may go on beyond what is held.
static bool find_line(const struct intake *intake, struct line *line)
{
    line->end = line->start = intake->buffer + (intake->at - intake->from);
    const char *limit = line->start + held(intake);
    while ((line->end += strcspn(line->end, "\r\n")) < limit && !*line->end)
        line->end++;
    return line->end + 1 < limit || intake->until == intake->size;
}

bool intake_line(struct intake *intake, struct line *line)
{
    if (!held(intake) || !find_line(intake, line)) {
        refill(intake);
        if (!held(intake) || intake->fault)
            return false;
        if (!find_line(intake, line)) {
            intake->fault = "a line is over 256 KiB long";
            return false;
        }
    }
    bool pair = line->end[0] == '\r' && line->end[1] == '\n';
    intake->at = MIN(intake->at + (line->end - line->start) + 1 + pair, intake->size);
    intake->line++;
    return true;
}
