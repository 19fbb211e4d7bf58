#include "gles/device/program.h"

#include "gles/base/stopwatch.h"
#include "gles/device/shader_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct program {
    struct program *next;
    const char *name;
    struct features features;
    GLuint handle;
};

static bool attach_shader(struct device *device, struct program *program, GLenum stage,
                          const char *name, struct error *error)
{
    int formulas = program->features.formulas;
    char *text = shader_text(device->precise_extension, name, &program->features,
                             formulas ? device->formulas[formulas - 1] : NULL);
    if (!text)
        return error_out_of_memory(error);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const char *const *)&text, NULL);
    free(text);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        error_set(error, STATUS_DEVICE, "the driver could not compile %s, in %s: %s", name,
                  shader_named_in(log), log);
    }
    glAttachShader(program->handle, shader);
    glDeleteShader(shader);
    return compiled;
}

static bool build(struct device *device, struct program *program, struct error *error)
{
    const char *name = program->name;
    const char *vertex = strstr(name, ".vert");
    if (!attach_shader(device, program, vertex ? GL_VERTEX_SHADER : GL_COMPUTE_SHADER, name, error))
        return false;
    if (vertex) {
        char fragment[64];
        snprintf(fragment, sizeof fragment, "%.*s.frag", (int)(vertex - name), name);
        if (!attach_shader(device, program, GL_FRAGMENT_SHADER, fragment, error))
            return false;
    }
    glLinkProgram(program->handle);
    GLint linked = 0;
    glGetProgramiv(program->handle, GL_LINK_STATUS, &linked);
    char log[1024] = "";
    glGetProgramInfoLog(program->handle, sizeof log, NULL, log);
    return linked || error_set(error, STATUS_DEVICE, "the driver could not link %s: %s", name, log);
}

bool program_use(struct device *device, const char *name, const struct features *features,
                 struct error *error)
{
    struct program wanted = {.next = device->programs, .name = name};
    if (features)
        wanted.features = *features;
    wanted.features.software = device->has_windows;
    struct program *program = device->programs;
    while (program && (strcmp(program->name, name) != 0 ||
                       memcmp(&program->features, &wanted.features, sizeof wanted.features) != 0))
        program = program->next;

    if (!program) {
        double start = seconds_now();
        wanted.handle = glCreateProgram();
        bool built = build(device, &wanted, error);
        device->compiling += seconds_now() - start;
        if (!built || !(program = malloc(sizeof *program))) {
            glDeleteProgram(wanted.handle);
            // A lost context fails to compile too, and is the better thing to report.
            return device_is_well(device, error) && built && error_out_of_memory(error);
        }
        *program = wanted;
        device->programs = program;
    }
    glUseProgram(program->handle);
    return true;
}

int program_keep_formulas(struct device *device, char *text)
{
    for (int i = 0; text && i < device->formula_count; i++) {
        if (strcmp(device->formulas[i], text) == 0) {
            free(text);
            return i + 1;
        }
    }
    char **texts =
        text ? realloc(device->formulas, (device->formula_count + 1) * sizeof *texts) : NULL;
    if (!texts) {
        free(text);
        return 0;
    }
    device->formulas = texts;
    texts[device->formula_count] = text;
    return ++device->formula_count;
}

void programs_destroy(struct device *device)
{
    while (device->formula_count > 0)
        free(device->formulas[--device->formula_count]);
    free(device->formulas);
    device->formulas = NULL;
    while (device->programs) {
        struct program *program = device->programs;
        device->programs = program->next;
        glDeleteProgram(program->handle);
        free(program);
    }
}

void device_tidy(struct device *device)
{
    enum { MOST_FORMULA_TEXTS = 32 };
    if (device->formula_count > MOST_FORMULA_TEXTS)
        programs_destroy(device);
}

void dispatch_barrier(void)
{
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                    GL_BUFFER_UPDATE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
}

void dispatch_threads(uint64_t count)
{
    GLuint groups = (GLuint)((count + GROUP_SIZE - 1) / GROUP_SIZE);
    glDispatchCompute(groups < QUEUE_ROW ? groups : QUEUE_ROW, (groups + QUEUE_ROW - 1) / QUEUE_ROW,
                      1);
    dispatch_barrier();
}

void dispatch_pixels(int width, int height)
{
    glDispatchCompute((width + 31) / 32, (height + 3) / 4, 1);
    dispatch_barrier();
}
