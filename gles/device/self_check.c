// The arithmetic self-check: shaders/check.comp must give the bits that IEEE arithmetic gives here.
#include "gles/base/maths.h"
#include "gles/device/program.h"
#include "gles/device/storage.h"

#include <math.h>
#include <string.h>

enum { CHECK_COUNT = 8 * GROUP_SIZE };

union bits {
    float number;
    uint32_t word;
};

static float random_share(uint32_t key, uint32_t which)
{
    return (float)(maths_hash(key + (which + 1) * 0x9e3779b9U) >> 8) * 0x1p-24F;
}

static float reciprocal(float x)
{
    float y = (union bits){.word = 0x7ef311c7U - (union bits){x}.word}.number;
    y = y * (2 - x * y);
    y = y * (2 - x * y);
    return y + y * (1 - x * y);
}

static bool record_is_right(const union bits record[4], uint32_t key)
{
    float a = random_share(key, 0) + 0.5F;
    float b = random_share(key, 1) + 0.5F;
    float spread = a * 1000 - b;
    union bits expected[4] = {
        {a * b - 1},
        {((a + 4096) - 4096) * 3 * 0.1F + b * a + b * b},
        {floorf((float)maths_hash(key) * 0.001F * a) + (float)(int)(b * -1e6F)},
        {reciprocal(a + b) + reciprocal(2.5F - a * b) + (spread - floorf(spread))},
    };
    bool right = true;
    for (int i = 0; i < 4; i++)
        right = right && record[i].word == expected[i].word;
    return right;
}

bool device_is_exact(struct device *device)
{
    struct error ignored;
    if (!device->precise_extension || !program_use(device, "check.comp", NULL, &ignored))
        return false;
    size_t size = CHECK_COUNT * sizeof(vec4);
    GLuint buffer = buffer_create(size);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_RECORDS, buffer);
    dispatch_threads(CHECK_COUNT);

    const union bits *records =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, size, GL_MAP_READ_BIT);
    bool exact = records != NULL;
    for (uint32_t key = 0; exact && key < CHECK_COUNT; key++)
        exact = record_is_right(&records[4 * key], key);
    glDeleteBuffers(1, &buffer);
    return exact;
}
