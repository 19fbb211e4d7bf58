// Converts pixels to sRGB from the colour spaces that ITU-T H.273 numbers, as video, HEIF's nclx
// box and PNG's cICP chunk do. The result doesn't depend on the CPU.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The standard's numbers, which FFmpeg's, libheif's and libjxl's enums keep. 0 and 2 mean sRGB's.
struct cicp {
    int primaries, transfer;
};

bool cicp_is_known(struct cicp cicp);

// PQ or HLG.
bool cicp_is_hdr(struct cicp cicp);

struct cicp_tables;

// NULL where the values are to be kept: they are sRGB in effect, or of an unknown kind.
struct cicp_tables *cicp_tables_create(struct cicp cicp);
void cicp_tables_destroy(struct cicp_tables *tables);

// For video, whose skies are often far above white: highlights keep more of their detail, and pale
// as film's do, where otherwise a faint tint would become a cast.
void cicp_tables_soften(struct cicp_tables *tables);

// From full-range RGBA of 16 bits to sRGB of 8. Alpha is straight, and is only rounded. Colours
// outside sRGB are clipped, and HDR is tone-mapped. Several threads may call it at once.
void cicp_convert(const struct cicp_tables *tables, const uint16_t *deep, uint8_t *converted,
                  size_t count);
