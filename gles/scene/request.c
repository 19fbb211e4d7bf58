#include "gles/scene/request.h"

#include "gles/scene/formula/formula.h"

static const char *unsupported_in(const struct layer *layer)
{
    if (layer->type == LAYER_OVERLAY)
        return NULL;
    if (layer->type == LAYER_CLOUD)
        return "type: points";
    if (layer->morph.has_models)
        return "model";
    if (layer->blend == BLEND_MIX)
        return "blend: mix";
    if (layer->blend == BLEND_VOLUME)
        return "blend: volume";
    if (layer->lit)
        return "lights";
    if (layer->shape == SHAPE_SPRITE)
        return "shape: sprite";
    if (layer->shape == SHAPE_DISC && layer->softness > 0)
        return "softness";
    if (emitter_is_stepped(&layer->emitter))
        return layer->emitter.flow.present       ? "flow"
               : layer->emitter.has_force        ? "force"
               : layer->emitter.attractors.count ? "attract"
                                                 : "collide";
    if (layer->emitter.links.present)
        return "links";
    const struct value *looks[] = {&layer->size,   &layer->color, &layer->opacity,
                                   &layer->offset, &layer->angle, &layer->spin};
    for (int i = 0; i < 6 && layer->type == LAYER_MORPH; i++) {
        if (looks[i]->formula && looks[i]->formula->depends & ON_HOME)
            return "home";
    }
    if (layer->morph.grains > 1)
        return "grains";
    if (layer->type == LAYER_MORPH && morph_is_tinted(&layer->morph))
        return value_is_zero(&layer->morph.flight_glow) ? "flight_color" : "flight_glow";
    return layer->emitter.trail.length > 0 ? "trail" : NULL;
}

bool pipeline_accepts(enum pipeline pipeline, const struct scene *scene, struct error *error)
{
    const char *feature = NULL;
    for (int i = 0; i < scene->layer_count && !feature; i++)
        feature = unsupported_in(&scene->layers[i]);
    if (!feature)
        feature = scene->shutter > 0                        ? "shutter"
                  : !value_is_zero(&scene->camera.aperture) ? "camera.aperture"
                  : scene->samples > 1                      ? "samples"
                                                            : NULL;
    return pipeline == PIPELINE_COMPUTE || !feature ||
           error_set(error, STATUS_BAD_INPUT,
                     "--pipeline raster can't draw \"%s\"; it draws one sample of sharp discs, "
                     "squares and cubes with add or solid, and --pipeline compute draws everything",
                     feature);
}
