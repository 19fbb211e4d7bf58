#include "cli/media/svg_tree.h"

#include "cli/base/warning.h"

#include <gio/gio.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <pthread.h>

#define SVG_NAMESPACE "http://www.w3.org/2000/svg"
#define XLINK_NAMESPACE "http://www.w3.org/1999/xlink"

enum { MOST_DEPTH = 256 }; // libxml2's own limit

struct parsing {
    size_t size;
    bool is_huge;
    const char *fault;
};

static void stop(xmlParserCtxt *parser, const char *fault)
{
    ((struct parsing *)parser->_private)->fault = fault;
    xmlStopParser(parser);
}

// Illustrator declares plain entities. Other kinds open files, or without libxml2's limits explode.
static void declare_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                           const xmlChar *system_id, xmlChar *content)
{
    xmlParserCtxt *parser = context;
    if (type != XML_INTERNAL_GENERAL_ENTITY)
        return;
    if (((struct parsing *)parser->_private)->is_huge && xmlStrchr(content, '&'))
        stop(parser, "in a file of over 9 MB, one entity can't refer to another");
    else
        xmlSAX2EntityDecl(context, name, type, public_id, system_id, content);
}

static xmlEntity *find_entity(void *context, const xmlChar *name)
{
    xmlParserCtxt *parser = context;
    struct parsing *parsing = parser->_private;
    xmlEntity *entity = xmlSAX2GetEntity(context, name);
    parsing->size += entity ? entity->length : 0;
    if (parsing->size <= SVG_MAX_BYTES)
        return entity;
    stop(parser, "its entities make it too large");
    return NULL;
}

static void start_element(void *context, const xmlChar *name, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int count, int defaulted, const xmlChar **attributes)
{
    xmlParserCtxt *parser = context;
    if (parser->nodeNr > MOST_DEPTH)
        stop(parser, "its elements are nested more than 256 deep");
    else
        xmlSAX2StartElementNs(context, name, prefix, uri, namespace_count, namespaces, count,
                              defaulted, attributes);
}

// Stops a little past the limit. Of a damaged file, it gives what comes before the damage.
static GBytes *uncompress(const struct picture_file *file)
{
    if (file->bytes[0] != 0x1f)
        return g_bytes_new_static(file->bytes, file->size);
    g_autoptr(GInputStream) packed =
        g_memory_input_stream_new_from_data(file->bytes, (gssize)file->size, NULL);
    g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autoptr(GInputStream) stream = g_converter_input_stream_new(packed, G_CONVERTER(gzip));
    GByteArray *text = g_byte_array_new();
    uint8_t block[1 << 16];
    for (gssize count; text->len <= SVG_MAX_BYTES &&
                       (count = g_input_stream_read(stream, block, sizeof block, NULL, NULL)) > 0;)
        g_byte_array_append(text, block, (guint)count);
    return g_byte_array_free_to_bytes(text);
}

bool svg_tree_parse(const struct picture_file *file, struct svg_tree *tree, struct error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, xmlInitParser);
    g_autoptr(GBytes) text = uncompress(file);
    *tree = (struct svg_tree){file->name, .size = g_bytes_get_size(text)};
    if (tree->size > SVG_MAX_BYTES)
        return error_set(error, STATUS_BAD_INPUT, "the SVG file is too large: the limit is %d MB",
                         SVG_MAX_BYTES / 1000000);
    struct parsing parsing = {.size = tree->size, .is_huge = tree->size > SVG_PLAIN_BYTES};
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->_private = &parsing;
    parser->sax->entityDecl = declare_entity;
    parser->sax->getEntity = find_entity;
    parser->sax->startElementNs = start_element;
    int options = XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                  (parsing.is_huge ? XML_PARSE_HUGE : 0);
    tree->document = xmlCtxtReadMemory(parser, g_bytes_get_data(text, NULL), (int)tree->size, NULL,
                                       NULL, options);
    const xmlError *failure = xmlCtxtGetLastError(parser);
    if (!parsing.fault && parsing.is_huge && !tree->document)
        parsing.fault = failure && failure->message ? g_strchomp(failure->message) : "bad XML";
    if (parsing.fault)
        error_set(error, STATUS_BAD_INPUT, "not a valid SVG file: %s", parsing.fault);
    xmlFreeParserCtxt(parser);
    tree->size = parsing.size;
    tree->is_changed = parsing.is_huge; // so that librsvg meets only the entities checked here
    return !parsing.fault;
}

void svg_tree_clear(struct svg_tree *tree)
{
    xmlFreeDoc(tree->document);
    tree->document = NULL;
}

GBytes *svg_tree_write(const struct svg_tree *tree, const struct picture_file *file)
{
    if (!tree->is_changed)
        return g_bytes_new_static(file->bytes, file->size);
    xmlChar *text = NULL;
    int size = 0;
    xmlDocDumpMemoryEnc(tree->document, &text, &size, "UTF-8");
    return g_bytes_new_with_free_func(text, size, xmlFree, text);
}

static bool is_own_element(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE &&
           (!node->ns || xmlStrEqual(node->ns->href, BAD_CAST SVG_NAMESPACE));
}

bool svg_is(const xmlNode *element, const char *name)
{
    return element && is_own_element(element) && xmlStrEqual(element->name, BAD_CAST name);
}

xmlNode *svg_tree_next(const struct svg_tree *tree, xmlNode *element)
{
    if (!element)
        return xmlDocGetRootElement(tree->document);
    xmlNode *node = element;
    do {
        if (node->children && is_own_element(node) && !svg_is(node, "foreignObject") &&
            !svg_is(node, "metadata")) {
            node = node->children;
            continue;
        }
        while (node && !node->next)
            node = node->parent;
        node = node ? node->next : NULL;
    } while (node && !is_own_element(node));
    return node;
}

char *svg_text(const xmlNode *node)
{
    xmlChar *content = xmlNodeGetContent(node);
    char *text = g_strdup(content ? (char *)content : "");
    xmlFree(content);
    return text;
}

static xmlAttr *find_attribute(const xmlNode *element, const char *name, const char *space)
{
    for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
        if (xmlStrEqual(attribute->name, BAD_CAST name) &&
            xmlStrEqual(attribute->ns ? attribute->ns->href : NULL, BAD_CAST space))
            return attribute;
    return NULL;
}

char *svg_get(const xmlNode *element, const char *attribute)
{
    xmlAttr *found = find_attribute(element, attribute, NULL);
    return found ? svg_text((xmlNode *)found) : NULL;
}

xmlAttr *svg_link(const xmlNode *element)
{
    xmlAttr *plain = find_attribute(element, "href", NULL);
    return plain ? plain : find_attribute(element, "href", XLINK_NAMESPACE);
}

void svg_warn_of_feature(const struct svg_tree *tree, const char *feature)
{
    warn("%s: %.200s may be missing or drawn wrongly; save the drawing without it, or as PNG",
         tree->name, feature);
}
