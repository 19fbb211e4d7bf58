// Loaded with LD_PRELOAD, it refuses x264 memory once it has had FAULT_AFTER blocks.
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

void *memalign(size_t alignment, size_t size)
{
    static atomic_long blocks;
    const char *after = getenv("FAULT_AFTER");
    Dl_info caller;
    if (after && dladdr(__builtin_return_address(0), &caller) &&
        strstr(caller.dli_fname, "libx264") && blocks++ >= strtol(after, NULL, 10)) {
        errno = ENOMEM;
        return NULL;
    }
    return ((__typeof__(&memalign))dlsym(RTLD_NEXT, "memalign"))(alignment, size);
}
