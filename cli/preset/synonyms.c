#include "cli/preset/synonyms.h"

#include <glib.h>
#include <string.h>

// The first row that has the name, and whose key is in the section, counts.
static const struct {
    const char *key;
    const char *names; // in lower case and without separators, between spaces
    const char *advice;
} synonyms[] = {
    {"acceleration", " gravity accel ", "Write gravity as [0, -1]"},
    {"count", " rate birthrate emitrate emissionrate spawnrate particlespersecond particlessec ",
     "It is the births in a second, times the life"},
    {"count", " amount number num quantity particles maxparticles numparticles particlecount ",
     NULL},
    {"life", " lifetime lifespan longevity ttl duration startlifetime maxage ", NULL},
    {"drag", " damping airresistance resistance friction viscosity ", NULL},
    {"size", " radius diameter scale width startsize particlesize pscale ", NULL},
    {"size_over_life", " endsize sizeend sizeoverlifetime scaleoverlife grow shrink ", NULL},
    {"color_over_life", " endcolor colorend coloroverlifetime colorramp gradient ramp ", NULL},
    {"opacity_over_life", " fade fadein fadeout alphaoverlife endalpha endopacity ", NULL},
    {"opacity", " alpha transparency ", NULL},
    {"color", " tint startcolor particlecolor colors palette ", NULL},
    {"speed", " startspeed initialspeed ", NULL},
    {"velocity", " vel initialvelocity startvelocity ", NULL},
    {"spread", " cone coneangle directionspread ", NULL},
    {"position", " origin location emitterposition ", NULL},
    {"birth", " emitter emittertype emittershape emittersize emissionshape area spawn ", NULL},
    {"turbulence", " noise curl curlnoise turbulencefield wiggle ", NULL},
    {"orbit", " vortex swirl ", NULL},
    {"floor", " ground bounce ", NULL},
    {"force", " forces forcefield ", NULL},
    {"attract", " attractor attractors attraction magnet repel ", NULL},
    {"collide", " collision collisions collider colliders deflector obstacle obstacles ", NULL},
    {"spin", " angularvelocity rotationspeed rotationrate ", NULL},
    {"angle", " rotation startrotation ", NULL},
    {"sprite", " texture image ", NULL},
    {"blend", " blending blendmode transfermode additive ", NULL},
    {"softness", " feather ", NULL},
    {"intensity", " brightness glow emissive ", NULL},
    {"trail", " tail streak ribbon ", NULL},
    {"twinkle", " flicker sparkle ", NULL},
    {"children", " subemitter subemitters aux auxsystem ", NULL},
    {"prewarm", " preroll prerun warmup preprocess ", NULL},
    {"inherit_velocity", " velocityfrommotion ", NULL},
    {"start", " burst ", "One number there is a burst"},
    {"seed", " randomseed ", NULL},
    {"wind", " gravity ", NULL},
    {"curl", " noise turbulence ", NULL},
    {"pictures", " images slides photos ", NULL},
    {"video", " clip movie footage ", NULL},
    {"image", " video clip movie footage ", "Write a video there as {image: {video: clip.mp4}}"},
    {"key", " chromakey greenscreen colorkey ", NULL},
    {"alpha_from", " matte lumamatte trackmatte ", NULL},
    {"picture", " text spans stack ", "Write words as picture: {text: ...}"},
    {"picture", " image video ", NULL},
    {"drop_shadow", " shadow textshadow boxshadow ", NULL},
    {"outline", " stroke textstroke border ", NULL},
    {"font_size", " size textsize ", NULL},
    {"bloom", " glow ", NULL},
    {"shutter", " motionblur shutterangle ", NULL},
    {"resolution", " width height dimensions ", NULL},
    {"fps", " framerate rate ", NULL},
    {"duration", " length frames seconds ", NULL},
    {"background", " bg clearcolor ", NULL},
    {"audio", " music sound soundtrack ", NULL},
    {"layers", " emitters systems ", NULL},
    {"aperture", " dof depthoffield fstop blur ", NULL},
    {"fov", " zoom focallength ", NULL},
    {"target", " lookat pointofinterest ", NULL},
    {"strength", " amount intensity amplitude ", NULL},
    {"size", " frequency ", "It is the inverse of a frequency"},
    {"octaves", " complexity detail ", NULL},
    {"evolve", " evolution evolutionspeed speed ", NULL},
    {"rotation", " spin angle rotate ", "To turn, give it keyframes or a formula of time"},
    {"bounce", " restitution elasticity bounciness ", NULL},
};

bool synonym_suggest(struct error *error, const struct section *section, const char *name)
{
    g_autoptr(GString) word = g_string_new(" ");
    for (; *name; name++) {
        if (!strchr("_-/ ", *name))
            g_string_append_c(word, g_ascii_tolower(*name));
    }
    g_string_append_c(word, ' ');
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        if (!strstr(synonyms[i].names, word->str) || !section_find(section, synonyms[i].key))
            continue;
        const char *advice = synonyms[i].advice;
        g_autofree char *ending = g_strdup_printf("; did you mean \"%s\"?%s%s", synonyms[i].key,
                                                  advice ? " " : "", advice ? advice : "");
        g_strlcat(error->message, ending, sizeof error->message);
        return true;
    }
    return false;
}
