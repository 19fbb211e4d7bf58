// Fronts that sweep through a model, in three dimensions. Part of order.comp.

// Each plane of the lattice is a flat one with a seed of its own.
float solid_noise(vec3 position, float scale, uint seed)
{
    precise vec3 at = clamp(position * scale, -1e5, 1e5);
    precise float sum = 0.0, weight = 1.0;
    for (uint i = 0u; i < 4u; i++) {
        at = vec3(1.72 * at.y + 1.29 * at.z, -1.72 * at.x + 0.774 * at.y - 1.032 * at.z,
                  -1.29 * at.x - 1.032 * at.y + 1.376 * at.z) +
             0.37;
        precise float plane = floor(at.z), share = at.z - plane;
        uint number = hash(seed + i) + uint(int(plane));
        sum += weight * (lerp(lattice_noise(at.xy, hash(number)),
                              lattice_noise(at.xy, hash(number + 1u)), smoothed(share)) -
                         0.5);
        weight *= 0.5;
    }
    precise float noise = saturate(0.5 + sum);
    return noise;
}

// In place of what the flat front gave, where depth matters.
float solid_place(int by, order_block order, vec3 home, uint seed, float flat_place)
{
    precise vec3 arm = home - vec3(order.center, order.depth);
    precise float measure = by == ORDER_RADIUS ? root(inner(arm, arm)) : inner(home, order.heading);
    precise float place = (measure - order.offset) * order.scale;
    if (by == ORDER_NOISE)
        place = solid_noise(home, 1.4, seed);
    return by == ORDER_DIRECTION || by == ORDER_RADIUS || by == ORDER_NOISE ? place : flat_place;
}
