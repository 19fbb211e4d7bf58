// Loaded with LD_PRELOAD, it gives the driver the name in VENDOR, if that is set. It appends each
// shader's source, each flush, and how each buffer is mapped to the file that WITNESS names.
// With IDLE set, it runs no shader.
#include <GLES3/gl32.h>
// The extensions need the core's types first.
#include <GLES2/gl2ext.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static void witness(const char *text, int length)
{
    const char *path = getenv("WITNESS");
    FILE *file = path ? fopen(path, "a") : NULL;
    if (!file)
        abort();
    fprintf(file, "%.*s\n", length, text);
    fclose(file);
}

const GLubyte *glGetString(GLenum name)
{
    const char *vendor = getenv("VENDOR");
    return name == GL_VENDOR && vendor ? (const GLubyte *)vendor : REAL(glGetString)(name);
}

void glShaderSource(GLuint shader, GLsizei count, const GLchar *const *string, const GLint *length)
{
    for (int i = 0; i < count; i++)
        witness(string[i], length ? length[i] : -1);
    REAL(glShaderSource)(shader, count, string, length);
}

void glDispatchCompute(GLuint num_groups_x, GLuint num_groups_y, GLuint num_groups_z)
{
    if (!getenv("IDLE"))
        REAL(glDispatchCompute)(num_groups_x, num_groups_y, num_groups_z);
}

void glDispatchComputeIndirect(GLintptr indirect)
{
    if (!getenv("IDLE"))
        REAL(glDispatchComputeIndirect)(indirect);
}

void glFlush(void)
{
    witness("flushed", -1);
    REAL(glFlush)();
}

void *glMapBufferRange(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access)
{
    witness(access & GL_MAP_PERSISTENT_BIT_EXT ? "mapped for good" : "mapped for a while", -1);
    return REAL(glMapBufferRange)(target, offset, length, access);
}
