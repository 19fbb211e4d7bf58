#include "cli/media/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *find_fault(int file)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        return g_strerror(errno);
    if (S_ISDIR(status.st_mode))
        return "this is a folder, not a file";
    if (!S_ISREG(status.st_mode))
        return "this is a pipe or a device; save it to a file first";
    return status.st_size ? NULL : "the file is empty";
}

int file_open(const char *path, struct error *error)
{
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const char *fault = find_fault(file);
    if (!fault)
        return file;
    bool is_url = file < 0 && strstr(path, ":/");
    error_set(error, STATUS_BAD_INPUT, "%s: %s%s", path, fault,
              is_url ? "; only local files are read, never URLs" : "");
    if (file >= 0)
        close(file);
    return -1;
}

GBytes *file_map(const char *path, struct error *error)
{
    int file = file_open(path, error);
    if (file < 0)
        return NULL;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(file, FALSE, &failure);
    close(file);
    if (!mapped) {
        error_set(error, STATUS_BAD_INPUT, "%s: %s", path, failure->message);
        return NULL;
    }
    return g_mapped_file_get_bytes(mapped);
}
