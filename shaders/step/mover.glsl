// What the steps carry along.
#include "motion.glsl"

struct mover {
    vec3 position, velocity;
};

struct fate {
    bool dead;
    uint hits;
};

// The hit or the death that a child is born on.
struct event {
    bool happened;
    float time; // in steps of the root's epoch
    mover rebound;
    vec3 normal;
};
precise event awaited;
uint awaited_hit; // from 1

mover flown_on(int level, mover m, forces f, float seconds)
{
    precise vec2 reach = flight(level, f.drag, seconds);
    precise mover next = mover(m.position + m.velocity * reach.x + f.push * reach.y,
                               m.velocity + (f.push - f.drag * m.velocity) * reach.x);
    return next;
}
