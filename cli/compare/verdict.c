#include "cli/compare/verdict.h"

#include <string.h>

static bool digests_match(const struct source_frame frames[2])
{
    char computed[SUMS_DIGEST_SIZE]; // at most one side needs it
    const char *digests[2];
    for (int side = 0; side < 2; side++) {
        const struct image *image = &frames[side].image;
        if (!frames[side].digest)
            sums_digest(image->pixels, (size_t)image->width * image->height * 4, computed);
        digests[side] = frames[side].digest ? frames[side].digest : computed;
    }
    return strcmp(digests[0], digests[1]) == 0;
}

uint8_t *frames_judge(const struct source_frame frames[2], const struct thresholds *thresholds,
                      struct frame_result *result)
{
    int *width = result->width, *height = result->height;
    for (int side = 0; side < 2; side++) {
        width[side] = frames[side].image.width;
        height[side] = frames[side].image.height;
    }
    if (width[0] && width[1] && (width[0] != width[1] || height[0] != height[1])) {
        result->verdict = VERDICT_OTHER_SIZE;
        return NULL;
    }
    if (frames[0].digest || frames[1].digest) {
        result->verdict = digests_match(frames) ? VERDICT_IDENTICAL : VERDICT_DIFFERENT;
        return NULL;
    }

    int tolerance = (int)thresholds->tolerance.value;
    uint8_t *errors = difference_measure(frames, tolerance, &result->difference);
    if (!errors)
        result->verdict = VERDICT_IDENTICAL;
    else if (thresholds_allow(thresholds, &result->difference, (int64_t)width[0] * height[0]))
        result->verdict = VERDICT_TOLERATED;
    else
        result->verdict = VERDICT_DIFFERENT;
    return errors;
}

bool result_is_worse(const struct frame_result *a, const struct frame_result *b)
{
    if (result_fails(a) != result_fails(b))
        return result_fails(a);
    if (a->difference.psnr != b->difference.psnr)
        return a->difference.psnr < b->difference.psnr;
    return a->number < b->number;
}

double result_changed_percent(const struct frame_result *result)
{
    return 100 * (double)result->difference.changed / result->width[0] / result->height[0];
}
