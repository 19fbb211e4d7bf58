// What a PLY file says of itself.
#pragma once

#include "cli/media/intake.h"

enum { PLY_MOST_ELEMENTS = 64, PLY_MOST_PROPERTIES = 1024, PLY_NAME_SIZE = 40 };

#define PLY_TYPES(X)                                                                               \
    X(INT8, int8_t, "char", "int8")                                                                \
    X(UINT8, uint8_t, "uchar", "uint8")                                                            \
    X(INT16, int16_t, "short", "int16")                                                            \
    X(UINT16, uint16_t, "ushort", "uint16")                                                        \
    X(INT32, int32_t, "int", "int32")                                                              \
    X(UINT32, uint32_t, "uint", "uint32")                                                          \
    X(INT64, int64_t, "int64", "int64")                                                            \
    X(UINT64, uint64_t, "uint64", "uint64")                                                        \
    X(FLOAT, float, "float", "float32")                                                            \
    X(DOUBLE, double, "double", "float64")

#define ENUMERATOR(NAME, ...) PLY_##NAME,
enum ply_type { PLY_TYPES(ENUMERATOR) PLY_TYPE_COUNT };
#undef ENUMERATOR

size_t ply_type_size(enum ply_type type);

struct ply_property {
    char name[PLY_NAME_SIZE]; // printable, and perhaps cut short
    enum ply_type type;
    bool is_list;
    enum ply_type length_type;
};

struct ply_element {
    char name[PLY_NAME_SIZE];
    uint64_t count;
    const struct ply_property *properties;
    int property_count;
    size_t size; // of one in binary, with its lists empty
    bool has_lists;
};

struct ply_header {
    enum { PLY_ASCII, PLY_LITTLE, PLY_BIG } format;
    struct ply_element elements[PLY_MOST_ELEMENTS];
    struct ply_property properties[PLY_MOST_PROPERTIES];
    int element_count, property_count;
};

// Whether the file starts as a PLY does. It is then left after that line, and otherwise at 0.
bool ply_header_starts(struct intake *intake);

// Reads the rest of the header, and checks that the file is long enough for all that it promises.
// The header starts zeroed. Errors don't name the file.
bool ply_header_read(struct intake *intake, struct ply_header *header, struct error *error);

// NULL if there is none.
const struct ply_element *ply_header_find(const struct ply_header *header, const char *name);
