#include "cli/base/file_stamp.h"

#include <sys/stat.h>

uint64_t file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const uint64_t facts[] = {status.st_dev, status.st_ino, status.st_size, status.st_ctim.tv_sec,
                              status.st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (unsigned i = 0; i < sizeof facts / sizeof *facts; i++) {
        stamp = (stamp ^ facts[i]) * UINT64_C(0x9e3779b97f4a7c15);
        stamp ^= stamp >> 29;
    }
    return stamp | 1;
}
