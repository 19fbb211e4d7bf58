#include "gles/device/shader_text.h"

#include "gles/base/embedded.h"
#include "gles/scene/layer_types.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const struct embedded_file shader_files[];

// The files that are sure to be in a text already, by their places in shader_files.
struct seen {
    bool files[256];
};

// What differs between programs, besides their features.
struct fillings {
    const char *system;   // a file's name
    const char *formulas; // the text of generated.glsl
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// Expands `#include "name"` behind a guard, and `#include SYSTEM` as the system's own file. In
// #line, and so in a compiler's message, a file's number is its place in shader_files.
static void write_file(FILE *text, const char *name, struct fillings fillings, struct seen *seen)
{
    int number = 0;
    while (shader_files[number].name && strcmp(shader_files[number].name, name) != 0)
        number++;
    if (!shader_files[number].name || seen->files[number])
        return;
    seen->files[number] = true;

    fprintf(text, "#ifndef FILE_%d\n#define FILE_%d\n#line 1 %d\n", number, number, number);
    int line = 1;
    int conditions = 0;
    const char *at =
        strcmp(name, "generated.glsl") == 0 ? fillings.formulas : shader_files[number].text;
    for (; at && *at; line++) {
        size_t length = strcspn(at, "\n");
        conditions += starts_with(at, "#if") - starts_with(at, "#endif");
        if (starts_with(at, "#include")) {
            char included[64];
            struct seen seen_here = *seen;
            write_file(text,
                       sscanf(at, "#include \"%63[^\"]", included) ? included : fillings.system,
                       fillings, conditions > 0 ? &seen_here : seen);
            fprintf(text, "#line %d %d\n", line + 1, number);
        } else {
            fprintf(text, "%.*s\n", (int)length, at);
        }
        at += length + (at[length] != 0);
    }
    fputs("#endif\n", text);
}

// The names are apart by commas and spaces.
static void write_choice(FILE *text, const char *names)
{
    for (int number = 0; *names; number++) {
        size_t length = strcspn(names, ",");
        fprintf(text, "#define %.*s %d\n", (int)length, names, number);
        names += length + strspn(names + length, ", ");
    }
}

static void write_feature(FILE *text, const char *name, const int *numbers, int count)
{
    fputs("#define ", text);
    for (; *name; name++)
        fputc(*name >= 'a' ? *name - 'a' + 'A' : *name, text);
    if (count == 1)
        fprintf(text, " %d\n", *numbers);
    else
        fprintf(text, " ivec4(%d, %d, %d, %d)\n", numbers[0], numbers[1], numbers[2], numbers[3]);
}

char *shader_text(const char *precise_extension, const char *name, const struct features *features,
                  const char *formulas)
{
    char *whole = NULL;
    size_t length = 0;
    FILE *text = open_memstream(&whole, &length);
    if (!text)
        return NULL;
    fputs("#version 310 es\n", text);
    if (precise_extension)
        fprintf(text, "#extension %s : require\n", precise_extension);
    else
        fputs("#define precise\n", text);
    if (features->software)
        fputs("#extension GL_EXT_texture_buffer : require\n", text);
    fputs("precision highp float;\nprecision highp int;\n", text);

#define CHOICE(name, ...) write_choice(text, #__VA_ARGS__);
#include "shaders/choices.def"
#define FEATURE(name, most) write_feature(text, #name, &features->name, 1);
#define FEATURES(name) write_feature(text, #name, features->name, 4);
#include "shaders/features.def"
#define SHADER(NAME, name) #name ".glsl",
    static const char *const systems[] = {LAYER_TYPES(SHADER)};

    struct seen seen = {0};
    struct fillings fillings = {systems[features->system], formulas};
    write_file(text, "layout.h", fillings, &seen);
    write_file(text, name, fillings, &seen);
    fclose(text);
    return whole;
}

const char *shader_named_in(const char *log)
{
    const struct embedded_file *file = shader_files;
    for (long number = strtol(log, NULL, 10); number > 0 && file[1].name; number--)
        file++;
    return file->name;
}
