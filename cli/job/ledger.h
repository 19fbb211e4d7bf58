// Resume records: for each folder, a hidden file that says what its outputs were made from.
// A record holds the file's fingerprint, so a lost or stale one costs only a render.
#pragma once

#include "gles/base/error.h"

#include <glib.h>

#define LEDGER_NAME ".motes-resume"

// Notes a finished file. Any thread of any process may call it.
bool ledger_record(const char *path, const char *origin, struct error *error);

// The folders and records read so far. Any thread may use it.
struct ledger;

struct ledger *ledger_create(void);
void ledger_destroy(struct ledger *ledger);

// The names that a folder held when it was first asked for, sorted.
const GPtrArray *ledger_listing(struct ledger *ledger, const char *folder);

// Whether the file is, byte for byte, one that was recorded with this origin.
bool ledger_vouches(struct ledger *ledger, const char *path, const char *origin);

// What the records say that a file of this name was made from, without reading it: one origin at
// most for each user. Free them with g_strfreev.
char **ledger_origins(struct ledger *ledger, const char *path);
