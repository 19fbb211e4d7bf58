// Where a source's attractors and colliders are at a step; see gles/system/prop_table.c.
#include "motion.glsl"

#define PROPS steps.sources[level]

// The first of their texels at a whole step of the root's epoch.
uint props_at(int level, float step)
{
    uint whole = uint(root_epoch.step + int(step));
#if LOOP
    whole %= uint(steps.clock.loop_steps);
#endif
    return PROPS.props_first + ((whole * PROPS.props_stride) & PROPS.props_mask);
}

vec3 attraction(int level, vec3 position, float step)
{
    uint first = props_at(level, step);
    precise vec3 pull = vec3(0.0);
    for (uint i = 0u; i < PROPS.attractor_count; i++) {
        precise vec4 center = table_floats(first + 2u * i),
                     swirl = table_floats(first + 2u * i + 1u);
        precise vec3 way = center.xyz - position;
        precise float square = swirl.w * swirl.w;
        precise float nearness = inverse_root(max(inner(way, way), square));
        way *= square * nearness * nearness * nearness;
        pull += way * center.w + outer(way, swirl.xyz);
    }
    return pull;
}

struct pose {
    vec3 center;
    vec4 turn;  // a quaternion
    vec3 reach; // half of the size
};

pose pose_at(int level, uint collider, float step)
{
    uint first = props_at(level, step) + 2u * PROPS.attractor_count + 3u * collider;
    return pose(table_floats(first).xyz, table_floats(first + 1u), table_floats(first + 2u).xyz);
}

float quaternion_inner(vec4 a, vec4 b)
{
    precise float sum = inner(a.xyz, b.xyz) + a.w * b.w;
    return sum;
}

// Between two equal poses it has the same bits at every share.
pose pose_between(pose a, pose b, float share)
{
    precise vec4 turn =
        lerp(a.turn, quaternion_inner(a.turn, b.turn) < 0.0 ? -b.turn : b.turn, share);
    turn *= inverse_root(quaternion_inner(turn, turn));
    return pose(lerp(a.center, b.center, share), turn, lerp(a.reach, b.reach, share));
}

vec3 rotated(vec3 v, vec4 turn)
{
    precise vec3 across = outer(turn.xyz, v) + turn.w * v;
    precise vec3 moved = v + 2.0 * outer(turn.xyz, across);
    return moved;
}

vec3 to_local(pose p, vec3 position)
{
    precise vec3 arm = position - p.center;
    return rotated(arm, vec4(-p.turn.xyz, p.turn.w));
}

vec3 to_scene(pose p, vec3 local)
{
    precise vec3 position = p.center + rotated(local, p.turn);
    return position;
}

vec3 reciprocals(vec3 v)
{
    return vec3(reciprocal(v.x), reciprocal(v.y), reciprocal(v.z));
}

// How far a point of a collider's surface moves in its own space, as its size changes.
vec3 swelling(vec3 local, vec3 from, vec3 to)
{
    precise vec3 share = local * reciprocals(from);
    precise vec3 moved = clamp(share, -1.0, 1.0) * (to - from);
    return moved;
}
