// A record is one line, "VERSION ORIGIN FINGERPRINT NAME", with the name escaped as in a URI.
// The last for a name counts. A user who may not write to a folder's ledger keeps another beside
// it, and everyone reads them all.
#include "cli/job/ledger.h"

#include "cli/base/fingerprint.h"
#include "cli/base/warning.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>

#define VERSION "1"

enum { LEAST_SIZE_TO_COMPACT = 32768 };

struct ledger {
    pthread_mutex_t lock;
    GHashTable *listings; // a folder -> its names, sorted, since thousands of rows may share it
    GHashTable *folders;  // a folder -> an array with each of its ledgers' lines, by name
};

static char *escaped_name(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_uri_escape_string(name, NULL, false);
}

// NULL if the file can't be read.
static char *make_line(const char *path, const char *origin)
{
    char fingerprint[FINGERPRINT_SIZE];
    if (!fingerprint_file(path, fingerprint))
        return NULL;
    g_autofree char *name = escaped_name(path);
    return g_strdup_printf(VERSION " %s %s %s\n", origin, fingerprint, name);
}

static GHashTable *read_lines(const char *path)
{
    GHashTable *lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *text = NULL;
    size_t size = 0;
    g_file_get_contents(path, &text, &size, NULL);
    for (char *line = text, *end; text && (end = memchr(line, '\n', text + size - line));
         line = end + 1) {
        const char *space = memrchr(line, ' ', end - line);
        // A crash can leave zeros in a file.
        if (space && !memchr(line, 0, end - line))
            g_hash_table_insert(lines, g_strndup(space + 1, end - space - 1),
                                g_strndup(line, end + 1 - line));
    }
    return lines;
}

static bool append(int file, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(file, text, left);
        if (written < 0)
            return false;
        text += written;
        left -= written;
    }
    return true;
}

// Drops superseded lines, if they are half of the file. In place, since others may have it open.
static bool compact(int file, const char *path, off_t size)
{
    g_autoptr(GHashTable) lines = read_lines(path);
    g_autoptr(GString) text = g_string_new(NULL);
    GHashTableIter iterator;
    void *line;
    g_hash_table_iter_init(&iterator, lines);
    while (g_hash_table_iter_next(&iterator, NULL, &line))
        g_string_append(text, line);
    return (off_t)text->len > size / 2 || (ftruncate(file, 0) == 0 && append(file, text->str));
}

static int open_to_add(const char *path)
{
    return open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666);
}

static bool add_line(int file, const char *path, const char *line)
{
    // NFS needs the lock to append safely. Where there are no locks, a record may be lost.
    flock(file, LOCK_EX);
    off_t before = lseek(file, 0, SEEK_END), after = before + (off_t)strlen(line);
    char last = '\n';
    if (before > 0 && pread(file, &last, 1, before - 1) == 1 && last != '\n' && !append(file, "\n"))
        return false;
    if (!append(file, line))
        return false;
    bool doubled = g_bit_storage(after) > g_bit_storage(before);
    return !doubled || after < LEAST_SIZE_TO_COMPACT || compact(file, path, after);
}

bool ledger_record(const char *path, const char *origin, struct error *error)
{
    // Something that has already been moved away needs no record.
    g_autofree char *line = make_line(path, origin);
    if (!line)
        return true;

    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *ledger = g_build_filename(folder, LEDGER_NAME, NULL);
    int file = open_to_add(ledger);
    if (file < 0 && (errno == EACCES || errno == EPERM)) {
        g_autofree char *others = g_steal_pointer(&ledger);
        ledger = g_strdup_printf("%s-%u", others, geteuid());
        file = open_to_add(ledger);
    }
    bool added = file >= 0 && add_line(file, ledger, line);
    if (!added)
        error_set(error, STATUS_OUTPUT, "%s: %s", ledger, g_strerror(errno));
    if (file >= 0)
        close(file);
    return added;
}

static GHashTable *new_table_of_arrays(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

struct ledger *ledger_create(void)
{
    struct ledger *ledger = g_new(struct ledger, 1);
    *ledger =
        (struct ledger){PTHREAD_MUTEX_INITIALIZER, new_table_of_arrays(), new_table_of_arrays()};
    return ledger;
}

void ledger_destroy(struct ledger *ledger)
{
    g_hash_table_unref(ledger->listings);
    g_hash_table_unref(ledger->folders);
    g_free(ledger);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

const GPtrArray *ledger_listing(struct ledger *ledger, const char *folder)
{
    pthread_mutex_lock(&ledger->lock);
    GPtrArray *names = g_hash_table_lookup(ledger->listings, folder);
    if (!names) {
        names = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));)
            g_ptr_array_add(names, g_strdup(name));
        g_ptr_array_sort(names, compare_names);
        g_hash_table_insert(ledger->listings, g_strdup(folder), names);
    }
    pthread_mutex_unlock(&ledger->lock);
    return names;
}

static GPtrArray *read_folder(const char *folder)
{
    GPtrArray *ledgers = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, LEDGER_NAME))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (access(path, R_OK) != 0)
            warn("can't read %s, so the files that it records count as unfinished: %s", path,
                 g_strerror(errno));
        g_ptr_array_add(ledgers, read_lines(path));
    }
    return ledgers;
}

// The line that each of the folder's ledgers has for the file. They are borrowed.
static GPtrArray *find_lines(struct ledger *ledger, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = escaped_name(path);
    pthread_mutex_lock(&ledger->lock);
    GPtrArray *ledgers = g_hash_table_lookup(ledger->folders, folder);
    if (!ledgers) {
        ledgers = read_folder(folder);
        g_hash_table_insert(ledger->folders, g_strdup(folder), ledgers);
    }
    pthread_mutex_unlock(&ledger->lock);

    GPtrArray *lines = g_ptr_array_new();
    for (unsigned i = 0; i < ledgers->len; i++) {
        char *line = g_hash_table_lookup(ledgers->pdata[i], name);
        if (line && g_str_has_prefix(line, VERSION " "))
            g_ptr_array_add(lines, line);
    }
    return lines;
}

char **ledger_origins(struct ledger *ledger, const char *path)
{
    g_autoptr(GPtrArray) lines = find_lines(ledger, path);
    char **origins = g_new0(char *, lines->len + 1);
    for (unsigned i = 0; i < lines->len; i++) {
        const char *origin = (const char *)lines->pdata[i] + strlen(VERSION " ");
        origins[i] = g_strndup(origin, strcspn(origin, " "));
    }
    return origins;
}

bool ledger_vouches(struct ledger *ledger, const char *path, const char *origin)
{
    // The origin is compared first, which saves reading a file that is going to be replaced.
    g_autoptr(GPtrArray) lines = find_lines(ledger, path);
    g_autofree char *start = g_strdup_printf(VERSION " %s ", origin);
    bool claimed = false;
    for (unsigned i = 0; i < lines->len; i++)
        claimed |= g_str_has_prefix(lines->pdata[i], start);
    if (!claimed)
        return false;
    g_autofree char *line = make_line(path, origin);
    return line && g_ptr_array_find_with_equal_func(lines, line, g_str_equal, NULL);
}
