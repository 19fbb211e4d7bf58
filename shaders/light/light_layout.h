// The uniforms of lights and volumes, in C and GLSL. It follows layout.h.
#ifndef LIGHT_LAYOUT_H
#define LIGHT_LAYOUT_H

#define MOST_LIGHTS 4

// An optical depth of 1 in a cell's sum.
#define DEPTH_UNIT 65536.0

// The share of a light's grid that the lit box takes. The rest holds everything beyond it.
#define BOX_SHARE 0.85

// A grid is columns of cells that run away from a light, or from the camera. A piece of it is
// summed in a buffer, slice after slice. Two more slices say which columns have anything in them,
// and where each first overflowed.
#define SPARE_SLICES 2u

BLOCK(grid_block)
{
    vec4 rows[3];    // from a layer's space to where the lit box is -1 to 1
    vec3 size;       // in cells
    float fineness;  // cells across a unit of the scene, or for the camera across a pixel
    uint is_focused; // its slices are finest in the middle
};

BLOCK(lamp_block)
{
    grid_block grid;
    vec3 toward; // as the camera sees it
    vec3 color;
};

BLOCK(light_block)
{
    grid_block target; // that is being filled
    grid_block camera, surround;
    lamp_block lamps[MOST_LIGHTS];
    vec3 ambient;
    float scatter;
    float middle, inverse_reach; // the box's depth from the camera, and 1 over half its size

    // The layer's own.
    float gain, shadow, anisotropy;
    float unit_area; // of a particle of size 1
};

#endif
