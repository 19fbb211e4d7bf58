// A program is compiled for just what it uses: gles/device/program.c defines these ahead of the source.
// Where a number stands for an enum of gles/scene/scene.h, the names are below.

// Which particles. The uvec4s have a number for each source, the root emitter first.
#ifndef MORPH
#define MORPH 0
#endif
#ifndef DEPTH
#define DEPTH 1 // how many sources: 1 to 4
#endif
#ifndef TRAITS
#define TRAITS uvec4(0u)
#endif
#ifndef TABLED
#define TABLED uvec4(0u) // a bit for each value that is each or pick
#endif
#ifndef KEYED
#define KEYED uvec4(0u) // ... that has keyframes
#endif
#ifndef BIASED
#define BIASED uvec4(0u) // ... that has a bias
#endif
#ifndef BIRTHS
#define BIRTHS uvec4(0u)
#endif
#ifndef ENTRIES
#define ENTRIES 0 // some value is tabled or keyed
#endif
#ifndef OCTAVES
#define OCTAVES uvec4(0u)
#endif
#ifndef CURL
#define CURL 0 // some source has octaves
#endif
#ifndef FLOOR
#define FLOOR 0 // some source has a floor
#endif
#ifndef LOOP
#define LOOP 0
#endif
#ifndef GENERATIONS
#define GENERATIONS 0
#endif
#ifndef TRAIL
#define TRAIL 0
#endif
#ifndef TWINKLE
#define TWINKLE 0
#endif
#ifndef CLASSIC
#define CLASSIC 0
#endif
#ifndef ORDERS
#define ORDERS uvec4(0u) // of leaving, and of landing
#endif

// How they are drawn.
#ifndef BLEND
#define BLEND 0 // 0 to 2; in the film, 3 is no layer
#endif
#ifndef SHAPE
#define SHAPE 0 // 0 to 3
#endif
#ifndef SHUTTER
#define SHUTTER 0
#endif
#ifndef LENS
#define LENS 0
#endif
#ifndef SPIN
#define SPIN 0 // 1 turns about z, 2 tumbles
#endif
#ifndef LIT
#define LIT 0
#endif
#ifndef OCCLUDED
#define OCCLUDED 0 // a solid layer came earlier
#endif
#ifndef VEIL
#define VEIL 0 // gaps among scattered tiles are filled
#endif
#ifndef SOFTWARE
#define SOFTWARE 0 // the device is a CPU
#endif
#ifndef CHANNEL_LANES
#define CHANNEL_LANES 0 // four threads share a particle, a channel each
#endif

// The film.
#ifndef FIRST
#define FIRST 0 // nothing is on the film yet
#endif
#ifndef DEVELOP
#define DEVELOP 0
#endif
#ifndef SURFACE
#define SURFACE 0 // the film may hold surfaces
#endif
#ifndef LIGHT
#define LIGHT 0 // ... or light
#endif
#ifndef OCCLUDES
#define OCCLUDES 0 // later layers need this one's depth
#endif
#ifndef BLOOM
#define BLOOM 0
#endif
#ifndef BACKGROUND
#define BACKGROUND 0 // 1 a straight gradient, 2 a radial one
#endif
#ifndef PICTURE
#define PICTURE 0
#endif
#ifndef DEEP
#define DEEP 0
#endif
#ifndef HALF
#define HALF 0
#endif
#ifndef RASTER
#define RASTER 0
#endif

#define BLEND_ADD 0
#define BLEND_MIX 1
#define BLEND_SOLID 2
#define BLEND_NONE 3

#define SHAPE_DISC 0
#define SHAPE_SQUARE 1
#define SHAPE_CUBE 2
#define SHAPE_SPRITE 3

#define BIRTH_POINT 0u
#define BIRTH_LINE 1u
#define BIRTH_BOX 2u
#define BIRTH_DISC 3u
#define BIRTH_RING 4u
#define BIRTH_SPHERE 5u
#define BIRTH_CLOUD 6u
#define BIRTH_PICTURE 7u

#define ORDER_DIRECTION 0u
#define ORDER_RADIUS 1u
#define ORDER_BRIGHTNESS 2u
#define ORDER_NOISE 3u
#define ORDER_RANDOM 4u
#define ORDER_MASK 5u

#define EASE_IN 1u
#define EASE_OUT 2u
#define EASE_IN_OUT 3u
#define EASE_STEP 4u

#define HAS(bits, level, bit) (((bits[level] >> (bit)) & 1u) != 0u)
