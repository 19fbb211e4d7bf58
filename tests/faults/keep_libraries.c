// Linked into the sanitizer builds, so that the GL driver is never unloaded. Otherwise what only
// its globals point to would be reported as leaked, from an unknown module.
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
