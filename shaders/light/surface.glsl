// Shades a particle that is part of a model by the model's normal. Part of particle.glsl.

precise vec3 surface_outward;               // in the layer's space, on the camera's side
precise vec3 surface_normal, surface_ray;   // as the camera sees them
precise float surface_share, surface_gloss; // the former is 0 where there is no normal
precise vec3 surface_whitening;             // undoes the particle's colour, for a highlight

void surface_start(particle p, vec3 seen)
{
    // The cofactors keep a normal upright on a layer that is stretched.
    precise vec3 x = layer.close.rows[0].xyz, y = layer.close.rows[1].xyz,
                 z = layer.close.rows[2].xyz;
    precise vec3 normal = vec3(inner(outer(y, z), p.normal), inner(outer(z, x), p.normal),
                               inner(outer(x, y), p.normal));
    normal = unit(normal) * (inner(x, outer(y, z)) < 0.0 ? -1.0 : 1.0);
    surface_ray = unit(seen);
    // Both sides of a sheet are lit. But points just past an outline show too, and turning their
    // normals over would speckle it.
    precise float side = inner(normal, surface_ray) > 0.35 ? -1.0 : 1.0;
    surface_normal = normal * side;
    surface_outward = p.normal * side;
    surface_share = saturate(1.01 * inner(p.normal, p.normal));
    surface_gloss = p.gloss * surface_share;
    precise vec3 color = max(p.color.rgb, 0.002);
    surface_whitening = vec3(reciprocal(color.r), reciprocal(color.g), reciprocal(color.b));
}

// The factor of its colour under a light of 1: Lambert's cosine, and Blinn's highlight, which is
// wide and tight at once, as from a softbox.
vec3 surface_shade(vec3 toward)
{
    precise float cosine = max(inner(surface_normal, toward), 0.0);
    precise vec3 between = toward - surface_ray;
    precise float wide = saturate(inner(surface_normal, unit(between)));
    for (int i = 0; i < 4; i++)
        wide *= wide;
    precise float tight = wide;
    for (int i = 0; i < 3; i++)
        tight *= tight;
    precise float highlight = surface_gloss * (0.08 * wide + tight) * saturate(4.0 * cosine);
    precise vec3 shade = lerp(1.0, cosine, surface_share) + surface_whitening * highlight;
    return shade;
}
