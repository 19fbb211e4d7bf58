#include "gles/base/srgb_byte.h"

#include "gles/base/maths.h"

#include <math.h>
#include <pthread.h>

static struct srgb_bytes table;

static long plain_byte(uint32_t bits)
{
    float linear;
    memcpy(&linear, &bits, sizeof linear);
    return lround(srgb_from_linear(linear) * 255);
}

static void fill_table(void)
{
    for (int byte = 0; byte < 255; byte++) {
        uint32_t within = SRGB_LEAST_BITS, beyond = SRGB_ONE_BITS;
        while (beyond - within > 1) {
            uint32_t middle = within + (beyond - within) / 2;
            *(plain_byte(middle) > byte ? &beyond : &within) = middle;
        }
        table.ends[byte] = beyond;
    }
    table.ends[255] = UINT32_MAX;
    uint8_t byte = 0;
    for (uint32_t i = 0; i < sizeof table.buckets; i++) {
        if (SRGB_LEAST_BITS + (i << SRGB_BUCKET_SHIFT) >= table.ends[byte])
            byte++;
        table.buckets[i] = byte;
    }
}

const struct srgb_bytes *srgb_bytes(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return &table;
}
