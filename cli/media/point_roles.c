// The names that programs give to columns.
#include "cli/media/point_sink.h"

#include <glib.h>

// In lower case, without punctuation. Each group of names is for one role and those that follow it.
static const struct {
    enum role role;
    const char *names[4];
} spellings[] = {
    {ROLE_X, {"x", "y", "z"}},
    {ROLE_X, {"px", "py", "pz"}},
    {ROLE_X, {"posx", "posy", "posz"}},
    {ROLE_X, {"positionx", "positiony", "positionz"}},
    {ROLE_X, {"points0", "points1", "points2"}},
    {ROLE_X, {"easting", "northing", "elevation"}},
    {ROLE_COLOR, {"red", "green", "blue", "alpha"}},
    {ROLE_COLOR, {"diffusered", "diffusegreen", "diffuseblue", "opacity"}},
    {ROLE_COLOR, {"rf", "gf", "bf"}},
    {ROLE_LINEAR, {"r", "g", "b", "a"}},
    {ROLE_NORMAL, {"nx", "ny", "nz"}},
    {ROLE_NORMAL, {"normalx", "normaly", "normalz"}},
    {ROLE_NORMAL, {"normals0", "normals1", "normals2"}},
    {ROLE_VELOCITY, {"vx", "vy", "vz"}},
    {ROLE_VELOCITY, {"velx", "vely", "velz"}},
    {ROLE_VELOCITY, {"velocityx", "velocityy", "velocityz"}},
    {ROLE_VELOCITY, {"velocity0", "velocity1", "velocity2"}},
    {ROLE_SIZE, {"size", "radius", "intensity"}},
    {ROLE_SIZE, {"diameter", "pscale", "reflectance"}},
    {ROLE_SPLAT_COLOR, {"fdc0", "fdc1", "fdc2"}},
    {ROLE_SPLAT_SCALE, {"scale0", "scale1", "scale2"}},
};

enum role role_named(const char *name, size_t length)
{
    // A unit may follow in brackets, as in "x (m)", and so may a component, as in "velocity[0]".
    char plain[32] = "";
    size_t size = 0;
    for (size_t i = 0; i < length && size + 1 < sizeof plain; i++) {
        if (name[i] == '(' || (name[i] == '[' && i + 1 < length && !g_ascii_isdigit(name[i + 1])))
            break;
        if (g_ascii_isalnum(name[i]))
            plain[size++] = g_ascii_tolower(name[i]);
    }
    const char *word = g_str_has_prefix(plain, "scalar") ? plain + strlen("scalar") : plain;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        for (int j = 0; j < 4 && spellings[i].names[j]; j++) {
            if (strcmp(word, spellings[i].names[j]) == 0)
                return spellings[i].role + j;
        }
    }
    return ROLE_NONE;
}

static bool keep_if(bool *has, enum role first, int count, bool wanted)
{
    for (int i = 0; i < count; i++)
        wanted &= has[first + i];
    for (int i = 0; i < count; i++)
        has[first + i] = wanted;
    return wanted;
}

bool point_sink_take_roles(struct point_sink *sink, enum role *roles, int count, bool linear)
{
    bool *has = memset(sink->has, 0, sizeof sink->has);
    for (enum role *role = roles; role < roles + count; role++) {
        if (!linear && *role >= ROLE_LINEAR && *role < ROLE_NORMAL)
            *role += ROLE_COLOR - ROLE_LINEAR;
        if (*role != ROLE_NONE && has[*role])
            *role = ROLE_NONE;
        if (*role != ROLE_NONE)
            has[*role] = true;
    }
    bool splats = keep_if(has, ROLE_SPLAT_COLOR, 3, true);
    linear = keep_if(has, ROLE_LINEAR, 3, !splats);
    keep_if(has, ROLE_LINEAR + 3, 1, linear);
    keep_if(has, ROLE_ALPHA, 1, !has[ROLE_LINEAR + 3]);
    bool colored = keep_if(has, ROLE_COLOR, 3, !splats && !linear) || splats || linear;
    keep_if(has, ROLE_INTENSITY, 1, !colored);
    keep_if(has, ROLE_NORMAL, 3, !splats); // a splat's are all zero
    keep_if(has, ROLE_VELOCITY, 3, true);
    bool scaled = keep_if(has, ROLE_SPLAT_SCALE, 2, splats);
    keep_if(has, ROLE_SPLAT_SCALE + 2, 1, scaled);
    keep_if(has, ROLE_RADIUS, 1, !keep_if(has, ROLE_SIZE, 1, !scaled) && !scaled);
    for (enum role *role = roles; role < roles + count; role++) {
        if (*role != ROLE_NONE && !has[*role])
            *role = ROLE_NONE;
    }
    sink->set->splats = splats;
    sink->set->only_alpha = has[ROLE_ALPHA] && !colored && !has[ROLE_INTENSITY];
    return keep_if(has, ROLE_X, 3, true);
}
