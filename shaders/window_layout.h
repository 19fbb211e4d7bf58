// The image units of the windows; see window.glsl. Unit 0 is for any pass to use.
#ifndef WINDOW_LAYOUT_H
#define WINDOW_LAYOUT_H

#define WINDOW_SUMS 1
#define WINDOW_FILM 2
#define WINDOW_BLOOM 3
#define WINDOW_CELLS 4
#define WINDOW_PLANES 5
#define WINDOW_PIXELS 6

#endif
