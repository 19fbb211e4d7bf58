#include "gles/device/program.h"

#include "gles/base/embedded.h"
#include "gles/device/timer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const struct embedded_file shader_files[];

struct program {
    struct program *next;
    const char *name;
    struct features features;
    GLuint handle;
};

#define FEATURE(name, field)                                                                       \
    {                                                                                              \
        name, offsetof(struct features, field), sizeof((struct features *)0)->field > sizeof(uint) \
    }

static const struct feature {
    const char *name;
    size_t offset;
    bool vector;
} feature_table[] = {
    FEATURE("TRAITS", traits),
    FEATURE("TABLED", tabled),
    FEATURE("KEYED", keyed),
    FEATURE("BIASED", biased),
    FEATURE("BIRTHS", births),
    FEATURE("OCTAVES", octaves),
    FEATURE("ORDERS", orders),
    FEATURE("MORPH", morph),
    FEATURE("DEPTH", depth),
    FEATURE("ENTRIES", entries),
    FEATURE("CURL", curl),
    FEATURE("FLOOR", floor),
    FEATURE("LOOP", loop),
    FEATURE("GENERATIONS", generations),
    FEATURE("TRAIL", trail),
    FEATURE("TWINKLE", twinkle),
    FEATURE("CLASSIC", classic),
    FEATURE("BLEND", blend),
    FEATURE("SHAPE", shape),
    FEATURE("SHUTTER", shutter),
    FEATURE("LENS", lens),
    FEATURE("SPIN", spin),
    FEATURE("LIT", lit),
    FEATURE("OCCLUDED", occluded),
    FEATURE("CHANNEL_LANES", channel_lanes),
    FEATURE("FIRST", first),
    FEATURE("DEVELOP", develop),
    FEATURE("SURFACE", surface),
    FEATURE("LIGHT", light),
    FEATURE("OCCLUDES", occludes),
    FEATURE("BLOOM", bloom),
    FEATURE("PICTURE", picture),
    FEATURE("BACKGROUND", background),
    FEATURE("DEEP", deep),
    FEATURE("HALF", half),
    FEATURE("RASTER", raster),
    FEATURE("SOFTWARE", software),
    FEATURE("VEIL", veil),
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// Expands `#include "name"`, behind a guard. `seen` has a bit for each file that is sure to be
// there already. In #line, and so in a compiler's message, a file's number is its place in
// shader_files.
static void write_file(FILE *text, const char *name, size_t name_length, uint64_t *seen)
{
    int number = 0;
    const struct embedded_file *file = shader_files;
    for (; file->name && (strncmp(file->name, name, name_length) != 0 || file->name[name_length]);
         file++)
        number++;
    if (!file->name || *seen >> number & 1)
        return;
    *seen |= UINT64_C(1) << number;

    static const char directive[] = "#include \"";
    fprintf(text, "#ifndef FILE_%d\n#define FILE_%d\n#line 1 %d\n", number, number, number);
    int line = 1;
    int conditions = 0;
    for (const char *at = file->text; *at; line++) {
        size_t length = strcspn(at, "\n");
        conditions += starts_with(at, "#if") - starts_with(at, "#endif");
        if (starts_with(at, directive)) {
            uint64_t seen_here = *seen;
            write_file(text, at + sizeof directive - 1, length - sizeof directive,
                       conditions > 0 ? &seen_here : seen);
            fprintf(text, "#line %d %d\n", line + 1, number);
        } else {
            fprintf(text, "%.*s\n", (int)length, at);
        }
        at += length + (at[length] != 0);
    }
    fputs("#endif\n", text);
}

static const char *file_named_in(const char *log)
{
    const struct embedded_file *file = shader_files;
    for (long number = strtol(log, NULL, 10); number > 0 && file[1].name; number--)
        file++;
    return file->name;
}

static void write_prelude(FILE *text, const struct device *device, const struct features *features)
{
    fputs("#version 310 es\n", text);
    if (device->precise_extension)
        fprintf(text, "#extension %s : require\n", device->precise_extension);
    else
        fputs("#define precise\n", text);
    fputs("precision highp float;\nprecision highp int;\n", text);
    for (size_t i = 0; i < sizeof feature_table / sizeof *feature_table; i++) {
        const struct feature *feature = &feature_table[i];
        const uint *v = (const uint *)features + feature->offset / sizeof(uint);
        if (feature->vector)
            fprintf(text, "#define %s uvec4(%uu, %uu, %uu, %uu)\n", feature->name, v[0], v[1], v[2],
                    v[3]);
        else if (*v)
            fprintf(text, "#define %s %u\n", feature->name, *v);
    }
}

static bool attach_shader(struct device *device, struct program *program, GLenum stage,
                          const char *name, struct error *error)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return error_out_of_memory(error);
    write_prelude(stream, device, &program->features);
    uint64_t seen = 0;
    const char *parts[] = {"layout.h", "features.glsl", name};
    for (int i = 0; i < 3; i++)
        write_file(stream, parts[i], strlen(parts[i]), &seen);
    fclose(stream);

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
                  file_named_in(log), log);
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
    wanted.features.software = device->software;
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

void programs_destroy(struct device *device)
{
    while (device->programs) {
        struct program *program = device->programs;
        device->programs = program->next;
        glDeleteProgram(program->handle);
        free(program);
    }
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
