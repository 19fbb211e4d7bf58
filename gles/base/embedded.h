// Text files built into the program by tools/embed.
#pragma once

struct embedded_file {
    const char *name; // without its folder; NULL ends a list
    const char *text;
};

// NULL where the list has no such file.
const char *embedded_find(const struct embedded_file *files, const char *name);
