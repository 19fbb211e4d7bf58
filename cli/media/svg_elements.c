#include "cli/media/svg_elements.h"

#include "cli/base/warning.h"

static const char *const unknown_elements[] = {
    "textPath", "meshgradient", "meshGradient",     "hatch",         "solidColor", "font", "script",
    "animate",  "set",          "animateTransform", "animateMotion", "video",      NULL};

// Attributes come as names and values, up to a NULL name. One without a value is left out.
static xmlNode *create(const xmlNode *beside, const char *name, const char *const *attributes)
{
    xmlNode *element = xmlNewDocNode(beside->doc, beside->parent->ns, BAD_CAST name, NULL);
    for (; attributes[0]; attributes += 2)
        if (attributes[1])
            xmlSetProp(element, BAD_CAST attributes[0], BAD_CAST attributes[1]);
    return element;
}

#define CREATE(beside, name, ...) create(beside, name, (const char *[]){__VA_ARGS__, NULL, NULL})

// The element itself becomes the flood, so that any style that gives it a colour still does.
static void spell_out_shadow(xmlNode *shadow)
{
    g_autofree char *in = svg_get(shadow, "in"), *result = svg_get(shadow, "result");
    g_autofree char *dx = svg_get(shadow, "dx"), *dy = svg_get(shadow, "dy");
    g_autofree char *deviation = svg_get(shadow, "stdDeviation");
    g_autofree char *space = svg_get(shadow, "color-interpolation-filters");
    xmlAddPrevSibling(shadow, CREATE(shadow, "feOffset", "in", in, "result", "motes-caster"));
    xmlAddPrevSibling(
        shadow, CREATE(shadow, "feGaussianBlur", "stdDeviation", deviation ? deviation : "2"));
    xmlAddPrevSibling(shadow, CREATE(shadow, "feOffset", "dx", dx ? dx : "2", "dy", dy ? dy : "2",
                                     "result", "motes-shape"));
    xmlNodeSetName(shadow, BAD_CAST "feFlood");
    xmlUnsetProp(shadow, BAD_CAST "result");
    xmlNode *tint = xmlAddNextSibling(shadow, CREATE(shadow, "feComposite", "in2", "motes-shape",
                                                     "operator", "in", "result", "motes-shadow",
                                                     "color-interpolation-filters", space));
    xmlAddNextSibling(tint,
                      CREATE(shadow, "feComposite", "in", "motes-caster", "in2", "motes-shadow",
                             "result", result, "color-interpolation-filters", space));
}

static bool has_text(const xmlNode *element)
{
    g_autofree char *text = svg_text(element);
    return *g_strstrip(text);
}

// In a switch, the next element stands in for one that says what it requires.
static bool has_stand_in(xmlNode *element)
{
    return svg_is(element->parent, "switch") && xmlNextElementSibling(element) &&
           (xmlHasProp(element, BAD_CAST "requiredExtensions") ||
            xmlHasProp(element, BAD_CAST "requiredFeatures"));
}

static bool is_left_out(xmlNode *element)
{
    if (svg_is(element, "foreignObject"))
        return !has_stand_in(element);
    if (svg_is(element, "flowRoot")) // Inkscape leaves many empty ones behind
        return has_text(element);
    return g_strv_contains(unknown_elements, (const char *)element->name);
}

static void warn_of_other_files(const struct svg_tree *tree, const xmlNode *element)
{
    for (const xmlNode *child = element->children; child; child = child->next)
        if (child->type == XML_ELEMENT_NODE && xmlStrEqual(child->name, BAD_CAST "include"))
            svg_warn_of_feature(tree, "<xi:include>");
    xmlAttr *link = svg_link(element);
    if (!link || svg_is(element, "a") || svg_is(element, "image") || svg_is(element, "feImage"))
        return;
    g_autofree char *target = g_strstrip(svg_text((xmlNode *)link));
    if (*target && *target != '#' && !g_str_has_prefix(target, "data:"))
        warn("%s: <%s> of %.200s is left out: only what is in the file is used", tree->name,
             element->name, target);
}

// librsvg reads only the first of a list, and ignores the last two attributes.
static void warn_of_placed_letters(const struct svg_tree *tree, const xmlNode *text)
{
    static const char *const attributes[] = {"x", "y", "dx", "dy", "rotate", "textLength"};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        g_autofree char *value = svg_get(text, attributes[i]);
        if (value && (i >= 4 || strpbrk(g_strstrip(value), " ,")))
            svg_warn_of_feature(tree, "text that is placed letter by letter");
    }
}

void svg_elements_mend(struct svg_tree *tree)
{
    for (const xmlNode *node = tree->document->children; node; node = node->next)
        if (node->type == XML_PI_NODE && xmlStrEqual(node->name, BAD_CAST "xml-stylesheet"))
            svg_warn_of_feature(tree, "<?xml-stylesheet?>");
    for (xmlNode *element = NULL; (element = svg_tree_next(tree, element));) {
        if (svg_is(element, "feDropShadow") && svg_is(element->parent, "filter")) {
            spell_out_shadow(element);
            tree->is_changed = true;
        }
        if (is_left_out(element)) {
            g_autofree char *feature = g_strdup_printf("<%s>", element->name);
            svg_warn_of_feature(tree, feature);
        }
        if (svg_is(element, "text") || svg_is(element, "tspan"))
            warn_of_placed_letters(tree, element);
        warn_of_other_files(tree, element);
    }
}
