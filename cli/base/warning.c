#include "cli/base/warning.h"

#include <glib.h>
#include <pthread.h>
#include <stdio.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void (*hear)(void *user, const char *text);
static void *hearer;
static _Atomic unsigned count;

unsigned warning_count(void)
{
    return count;
}

void warning_listen(void (*listener)(void *user, const char *text), void *user)
{
    pthread_mutex_lock(&lock);
    hear = listener;
    hearer = user;
    pthread_mutex_unlock(&lock);
}

void warn(const char *format, ...)
{
    static GHashTable *printed;
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    // It may quote a user's text, and that may hold a terminal's control codes.
    for (char *letter = text; *letter; letter++)
        *letter = g_ascii_iscntrl(*letter) ? ' ' : *letter;

    pthread_mutex_lock(&lock);
    count++;
    if (hear)
        hear(hearer, text);
    if (!printed)
        printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (g_hash_table_add(printed, text))
        fprintf(stderr, "Warning: %s\n", text);
    pthread_mutex_unlock(&lock);
}
