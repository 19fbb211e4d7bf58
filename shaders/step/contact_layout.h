// The bounds of the loops that find contacts, in C and GLSL.
#ifndef CONTACT_LAYOUT_H
#define CONTACT_LAYOUT_H

#define MOST_CONTACTS 7 // in one step; the last only asks whether the particle was crushed
#define SMOOTH_PROBES 10
#define PICTURE_PROBES 48

#endif
