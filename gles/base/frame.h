// A finished frame in memory, in each form that an output asked for.
#pragma once

#include <stdint.h>

// All are top row first, with rows packed.
enum frame_form {
    FRAME_RGBA8,  // sRGB, straight alpha
    FRAME_RGBA16, // the same in native uint16_t, undithered
    FRAME_HALF,   // linear, premultiplied, unclipped half-float RGBA
    FRAME_YUV420, // 8-bit BT.709 limited range over the matte, chroma sited left; see frame_yuv
    FRAME_FORM_COUNT,
};

struct frame {
    int64_t number;
    int width, height;
    uint64_t content; // two frames of one scene with the same value have the same pixels
    const uint8_t *forms[FRAME_FORM_COUNT]; // NULL where not asked for
};

// Where the Y, U and V planes lie in the FRAME_YUV420 form. An odd side is rounded up.
struct yuv_layout {
    int64_t offset[3], size;
    int stride[3];
};

static inline struct yuv_layout frame_yuv(int width, int height)
{
    int stride = (width + 63) / 64 * 64;
    int64_t luma = (int64_t)stride * ((height + 1) / 2 * 2);
    return (struct yuv_layout){.offset = {0, luma, luma + luma / 4},
                               .size = luma + luma / 2,
                               .stride = {stride, stride / 2, stride / 2}};
}
