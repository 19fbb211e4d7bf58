#include "cli/base/fingerprint.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <isa-l/crc64.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool fingerprint_file(const char *path, char fingerprint[FINGERPRINT_SIZE])
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    errno = EINVAL;
    int file = S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;

    unsigned char block[65536];
    uint64_t crc = 0, size = 0;
    ssize_t got;
    while ((got = read(file, block, sizeof block)) > 0) {
        crc = crc64_ecma_refl(crc, block, got);
        size += got;
    }
    close(file);
    snprintf(fingerprint, FINGERPRINT_SIZE, "%" PRIu64 ":%016" PRIx64, size, crc);
    return got == 0;
}
