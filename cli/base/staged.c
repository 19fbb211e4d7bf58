// Where the file system allows it, a temporary has no name, so that nothing outlives a killed run.
// Elsewhere, as on NFS, it has a hidden name and a lock, and a later run removes it once unlocked.
#include "cli/base/staged.h"

#include "cli/base/overwrite.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_PREFIX ".motes-"
#define TEMPORARY_SUFFIX ".tmp"

enum { ABANDONED_SECONDS = 3600 };

struct staged {
    char *path;      // as given
    char *target;    // with links followed
    char *folder;    // the target's
    char *temporary; // NULL while the file has no name, and once it has its last
    FILE *stream;
};

bool staged_fail(const struct staged *file, int code, struct error *error)
{
    return error_set(error, STATUS_OUTPUT, "can't write %s: %s", file->path, strerror(code));
}

// Where a link leads, even if nothing is there yet. Any other path stays as it was spelled.
static char *follow(const char *path)
{
    struct stat status;
    bool linked = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    return linked ? path_resolve(path) : g_strdup(path);
}

static char *host_prefix(void)
{
    return g_strdup_printf(TEMPORARY_PREFIX "%08x-", g_str_hash(g_get_host_name()));
}

static char *temporary_name(const char *folder)
{
    g_autofree char *prefix = host_prefix();
    g_autofree char *unique = g_uuid_string_random();
    return g_strconcat(folder, "/", prefix, unique, TEMPORARY_SUFFIX, NULL);
}

// Some cluster file systems keep locks to one host, or have none. So only the host that made a
// temporary trusts its lock alone, and others also wait until it has long been idle.
static void remove_if_abandoned(const char *path, bool from_this_host)
{
    int descriptor = open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    bool locked = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
    bool in_use = !locked && errno == EWOULDBLOCK;
    struct stat status;
    bool idle = fstat(descriptor, &status) == 0 && time(NULL) - status.st_mtime > ABANDONED_SECONDS;
    if ((locked && from_this_host) || (!in_use && idle))
        unlink(path);
    close(descriptor);
}

static void sweep(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *own = host_prefix();
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, TEMPORARY_PREFIX) || !g_str_has_suffix(name, TEMPORARY_SUFFIX))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        remove_if_abandoned(path, g_str_has_prefix(name, own));
    }
}

static bool make_folder(const char *folder)
{
    // The path may pass through a link to a folder that is yet to be made.
    if (access(folder, F_OK) != 0 && errno == ENOENT) {
        g_autofree char *real = path_resolve(folder);
        if (g_mkdir_with_parents(real, 0777) != 0)
            return false;
    }
    return g_mkdir_with_parents(folder, 0777) == 0;
}

bool staged_prepare_folder(const char *folder, struct error *error)
{
    if (!make_folder(folder))
        return error_set(error, STATUS_OUTPUT, "can't make the folder %s: %s", folder,
                         strerror(errno));
    if (access(folder, W_OK | X_OK) != 0)
        return error_set(error, STATUS_OUTPUT, "can't write in the folder %s: %s", folder,
                         strerror(errno));
    sweep(folder);
    return true;
}

static int open_named(struct staged *file)
{
    for (;;) {
        g_autofree char *name = temporary_name(file->folder);
        int descriptor = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0)
            return -1;
        flock(descriptor, LOCK_EX);
        if (access(name, F_OK) == 0 || errno != ENOENT) {
            file->temporary = g_steal_pointer(&name);
            return descriptor;
        }
        close(descriptor); // another run swept it away before it was locked
    }
}

static int open_temporary(struct staged *file)
{
    int descriptor = -1;
    if (access("/proc/self/fd", X_OK) == 0) // without which it could never be given a name
        descriptor = open(file->folder, O_RDWR | O_TMPFILE | O_CLOEXEC, 0666);
    return descriptor >= 0 ? descriptor : open_named(file);
}

// Leaves the stream NULL if it fails.
static bool staged_open(struct staged *file, struct error *error)
{
    struct stat older;
    bool replaces = stat(file->path, &older) == 0;
    if (!replaces && errno != ENOENT)
        return staged_fail(file, errno, error);
    if (replaces && !S_ISREG(older.st_mode))
        return error_set(error, STATUS_OUTPUT, "can't write %s: it is %s", file->path,
                         S_ISDIR(older.st_mode) ? "a folder" : "not an ordinary file");
    file->target = follow(file->path);
    file->folder = g_path_get_dirname(file->target);

    int descriptor = open_temporary(file);
    if (descriptor < 0)
        return staged_fail(file, errno, error);
    if (replaces)
        fchmod(descriptor, older.st_mode & 0777);
    file->stream = fdopen(descriptor, "w+");
    if (!file->stream) {
        close(descriptor);
        return staged_fail(file, ENOMEM, error);
    }
    return true;
}

struct staged *staged_create(const char *path, struct error *error)
{
    struct staged *file = g_new0(struct staged, 1);
    file->path = g_strdup(path);
    staged_open(file, error);
    if (file->stream)
        return file;
    staged_destroy(file);
    return NULL;
}

struct staged *staged_create_with_folder(const char *path, struct error *error)
{
    // A link that the kernel refuses to follow is not followed by hand either.
    bool reachable = access(path, F_OK) == 0 || errno == ENOENT;
    g_autofree char *target = reachable ? follow(path) : g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(target);
    return staged_prepare_folder(folder, error) ? staged_create(path, error) : NULL;
}

void staged_destroy(struct staged *file)
{
    if (!file)
        return;
    if (file->stream)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    g_free(file->temporary);
    g_free(file->folder);
    g_free(file->target);
    g_free(file->path);
    g_free(file);
}

FILE *staged_stream(const struct staged *file)
{
    return file->stream;
}

bool staged_write(struct staged *file, const void *bytes, size_t size, struct error *error)
{
    return fwrite(bytes, 1, size, file->stream) == size || staged_fail(file, errno, error);
}

static bool link_as(int descriptor, const char *path)
{
    g_autofree char *own = g_strdup_printf("/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

static bool give_name(struct staged *file, int descriptor)
{
    if (!file->temporary) {
        if (link_as(descriptor, file->target))
            return true;
        // A link can't replace a file, but renaming can.
        flock(descriptor, LOCK_EX);
        file->temporary = temporary_name(file->folder);
        if (!link_as(descriptor, file->temporary))
            return false;
    }
    if (rename(file->temporary, file->target) != 0)
        return false;
    g_clear_pointer(&file->temporary, g_free);
    return true;
}

// NFS reports a full disk only when a descriptor is closed.
static bool flush_to_server(int descriptor)
{
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    return copy >= 0 && close(copy) == 0;
}

bool staged_commit(struct staged *file, bool durable, struct error *error)
{
    int descriptor = fileno(file->stream);
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return staged_fail(file, errno ? errno : EIO, error);
    if (durable && fdatasync(descriptor) != 0 && errno != EINVAL)
        return staged_fail(file, errno, error);
    if (file->temporary && !flush_to_server(descriptor))
        return staged_fail(file, errno, error);
    return give_name(file, descriptor) || staged_fail(file, errno, error);
}

bool staged_save(const char *path, const void *bytes, size_t size, struct error *error)
{
    struct staged *file = staged_create_with_folder(path, error);
    bool saved = file && staged_write(file, bytes, size, error) && staged_commit(file, true, error);
    staged_destroy(file);
    return saved;
}

bool staged_check(const char *path, struct error *error)
{
    if (!path || strcmp(path, "-") == 0)
        return true;
    struct staged *trial = staged_create_with_folder(path, error);
    bool writable = trial != NULL;
    staged_destroy(trial);
    return writable;
}

bool staged_replaces(const char *path, const char *other)
{
    g_autofree char *resolved = path_resolve(path); // it may pass through folders yet to be made
    struct stat first, second;
    return stat(resolved, &first) == 0 && stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}
