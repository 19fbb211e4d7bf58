// An SVG document as XML, for mending what librsvg would leave out without a word.
#pragma once

#include "cli/media/picture_file.h"

#include <libxml/tree.h>

enum {
    SVG_MAX_BYTES = 256000000, // uncompressed, and with the pictures in it
    SVG_PLAIN_BYTES = 9000000, // past this, libxml2 must be told to lift its own limits
};

struct svg_tree {
    const char *name; // for warnings
    xmlDoc *document; // NULL if it isn't well formed, which is left for librsvg to describe
    size_t size;      // roughly, as it would be written
    bool is_changed;
};

// Opens no other file. Whatever the result, clear the tree.
bool svg_tree_parse(const struct picture_file *file, struct svg_tree *tree, struct error *error);
void svg_tree_clear(struct svg_tree *tree);

// The file's own bytes, borrowed, unless they need replacing.
GBytes *svg_tree_write(const struct svg_tree *tree, const struct picture_file *file);

// SVG's own elements in order, without what they hold in other languages. NULL gives the first.
xmlNode *svg_tree_next(const struct svg_tree *tree, xmlNode *element);

bool svg_is(const xmlNode *element, const char *name);

// An attribute's value, or NULL. Free these with g_free.
char *svg_get(const xmlNode *element, const char *attribute);
char *svg_text(const xmlNode *node);

// Its href, in either spelling, or NULL.
xmlAttr *svg_link(const xmlNode *element);

void svg_warn_of_feature(const struct svg_tree *tree, const char *feature);
