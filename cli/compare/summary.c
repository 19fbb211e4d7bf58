#include "cli/compare/summary.h"

#include <glib.h>
#include <math.h>

void summary_start(struct summary *s, struct source *const sources[2],
                   const struct thresholds *thresholds)
{
    *s = (struct summary){{sources[0], sources[1]}, .thresholds = *thresholds};
    for (int side = 0; side < 2; side++) {
        const struct omissions *own = &sources[side]->left_out;
        for (int64_t i = 0; i < own->count; i++)
            omissions_add(&s->left_out, "%s", i < OMISSIONS_MAX_NAMED ? own->named[i] : "");
    }
    if (sources[0]->deep && sources[1]->deep)
        omissions_add(&s->left_out, "the videos' detail beyond 8 bits");
}

void summary_free(struct summary *s)
{
    gallery_clear(&s->gallery);
    omissions_clear(&s->left_out);
}

static void runs_add(struct runs *runs, const struct frame_result *result)
{
    if (runs->count > 0 && !result->name && runs->items[runs->count - 1].last == result->number - 1)
        runs->items[runs->count - 1].last++;
    else if (runs->count < SUMMARY_MAX_RUNS)
        runs->items[runs->count++] = (struct run){result->number, result->number, result->name};
    else
        runs->more = true;
}

static struct span span_of(const struct frame_result *result)
{
    const struct difference *d = &result->difference;
    return (struct span){.first = result->number,
                         .last = result->number,
                         .name = result->name,
                         .failed = result_fails(result),
                         .largest = d->largest,
                         .changed_percent = d->changed ? result_changed_percent(result) : 0,
                         .psnr = d->changed ? d->psnr : INFINITY,
                         .ssim = d->changed ? d->ssim : 1};
}

static struct span span_join(struct span a, struct span b)
{
    return (struct span){.first = a.first,
                         .last = b.last,
                         .name = a.name,
                         .failed = a.failed + b.failed,
                         .largest = MAX(a.largest, b.largest),
                         .changed_percent = fmax(a.changed_percent, b.changed_percent),
                         .psnr = fmin(a.psnr, b.psnr),
                         .ssim = fmin(a.ssim, b.ssim)};
}

static void timeline_add(struct summary *s, struct span span)
{
    struct span *spans = s->timeline;
    if (s->total >> s->span_doublings == TIMELINE_MAX_SPANS) {
        s->span_doublings++;
        s->span_count /= 2;
        for (int i = 0; i < s->span_count; i++)
            spans[i] = span_join(spans[2 * i], spans[2 * i + 1]);
    }
    if (s->total >> s->span_doublings == s->span_count)
        spans[s->span_count++] = span;
    else
        spans[s->span_count - 1] = span_join(spans[s->span_count - 1], span);
}

void summary_add(struct summary *s, const struct frame_result *result)
{
    if (!s->width[0] && !s->width[1]) {
        memcpy(s->width, result->width, sizeof s->width);
        memcpy(s->height, result->height, sizeof s->height);
    }
    timeline_add(s, span_of(result));
    runs_add(&s->runs[result->verdict], result);
    s->total++;
    s->counts[result->verdict]++;
    s->failed += result_fails(result);
    if (result->verdict == VERDICT_IDENTICAL)
        return;

    if (s->first.verdict == VERDICT_IDENTICAL || (result_fails(result) && !result_fails(&s->first)))
        s->first = *result;
    if (result->difference.changed &&
        (s->worst.verdict == VERDICT_IDENTICAL || result_is_worse(result, &s->worst)))
        s->worst = *result;
    if (s->listed_count < SUMMARY_MAX_LISTED)
        s->listed[s->listed_count++] = *result;
}

bool summary_lengths_differ(const struct summary *s)
{
    return s->lengths[0] && s->lengths[1] && s->lengths[0] != s->lengths[1];
}

bool summary_passes(const struct summary *s)
{
    return s->failed == 0 && !summary_lengths_differ(s);
}
