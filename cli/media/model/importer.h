// assimp, with all but one of its importers taken out, and with no way to open a file by itself.
// Its C interface allows neither.
#pragma once

#include <assimp/scene.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct importer_files {
    // A file's bytes, which outlast the importer; or NULL.
    const void *(*find)(void *user, const char *name, size_t *size);
    void *user;
};

struct importer;

// For the format with this file ending, such as "obj". NULL if memory runs out.
struct importer *importer_create(const char *ending, struct importer_files files);
void importer_destroy(struct importer *importer);

// Each gives a scene that is the importer's, or NULL.
const struct aiScene *importer_read(struct importer *importer, const char *name);
const struct aiScene *importer_triangulate(struct importer *importer);

// Why the last of those failed.
const char *importer_fault(const struct importer *importer);

// The corners of a Draco mesh's triangles, from malloc; or NULL.
uint32_t *importer_draco_corners(const char *bytes, size_t size, size_t *count);

#ifdef __cplusplus
}
#endif
