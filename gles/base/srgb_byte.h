// Linear light to 8-bit sRGB, by table.
#pragma once

#include <stdint.h>
#include <string.h>

// A bucket holds the floats that share their top 17 bits, and at most one step between bytes.
enum { SRGB_BUCKET_SHIFT = 15, SRGB_LEAST_BITS = 0x39000000, SRGB_ONE_BITS = 0x3f800000 };

struct srgb_bytes {
    uint8_t buckets[((SRGB_ONE_BITS - SRGB_LEAST_BITS) >> SRGB_BUCKET_SHIFT) + 1];
    uint32_t ends[256]; // the bits of the least float that gives a greater byte
};

// Any thread may call it.
const struct srgb_bytes *srgb_bytes(void);

// Exactly srgb_from_linear, held within 0 and 1, times 255 and rounded.
static inline uint8_t srgb_byte(const struct srgb_bytes *table, float linear)
{
    float held = linear > 0x1p-13F ? linear : 0x1p-13F;
    held = held < 1 ? held : 1;
    uint32_t bits;
    memcpy(&bits, &held, sizeof bits);
    uint8_t byte = table->buckets[(bits - SRGB_LEAST_BITS) >> SRGB_BUCKET_SHIFT];
    return (uint8_t)(byte + (bits >= table->ends[byte]));
}

// The same without the curve, as for alpha.
static inline uint8_t share_byte(double share)
{
    double held = share > 0 ? share : 0;
    return (uint8_t)((held < 1 ? held : 1) * 255 + 0.5);
}
