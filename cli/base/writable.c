#include "cli/base/writable.h"

#include "cli/base/staged.h"

#include <string.h>

bool writable_check(const char *path, struct error *error)
{
    if (!path || strcmp(path, "-") == 0)
        return true;
    struct staged *trial = staged_create_with_folder(path, error);
    bool writable = trial != NULL;
    staged_destroy(trial);
    return writable;
}
