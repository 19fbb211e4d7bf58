// Loaded with LD_PRELOAD, it makes a healthy driver fail. FAULT names the way, and FAULT_AFTER is
// how many frames, counted by their fences, come first.
#include <GLES3/gl32.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static long fences;

static bool is_failing(const char *way)
{
    const char *fault = getenv("FAULT"), *after = getenv("FAULT_AFTER");
    return fault && after && strcmp(fault, way) == 0 && fences >= strtol(after, NULL, 10);
}

GLsync glFenceSync(GLenum condition, GLbitfield flags)
{
    GLsync fence = REAL(glFenceSync)(condition, flags);
    fences++;
    return fence;
}

// Running out of memory is reported once, as a driver does; a lost context stays lost.
GLenum glGetError(void)
{
    static bool reported;
    if (is_failing("memory") && !reported) {
        reported = true;
        return GL_OUT_OF_MEMORY;
    }
    return is_failing("lost") ? GL_CONTEXT_LOST : REAL(glGetError)();
}

GLenum glClientWaitSync(GLsync sync, GLbitfield flags, GLuint64 timeout)
{
    return is_failing("wait") ? GL_WAIT_FAILED : REAL(glClientWaitSync)(sync, flags, timeout);
}

void *glMapBufferRange(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access)
{
    return is_failing("map") ? NULL : REAL(glMapBufferRange)(target, offset, length, access);
}
