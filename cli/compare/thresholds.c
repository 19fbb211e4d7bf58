#include "cli/compare/thresholds.h"

#include "cli/base/parse.h"

#include <glib.h>

static bool parse_whole(const char *text, int64_t most, struct limit *limit, struct error *error)
{
    int64_t whole = 0;
    limit->given = parse_integer(text, 0, most, &whole, error);
    limit->value = (double)whole;
    return limit->given;
}

static bool parse_up_to(const char *text, double most, struct limit *limit, struct error *error)
{
    limit->given = parse_number(text, &limit->value, error);
    if (limit->given && (limit->value < 0 || limit->value > most))
        return error_set(error, STATUS_BAD_INPUT, "%s is out of range; use 0 to %g", text, most);
    return limit->given;
}

static bool parse_tolerance(const char *text, void *field, struct error *error)
{
    return parse_whole(text, UINT8_MAX, field, error);
}

static bool parse_max_pixels(const char *text, void *field, struct error *error)
{
    struct limit *limit = field;
    limit->percent = g_str_has_suffix(text, "%");
    g_autofree char *number = g_strchomp(g_strndup(text, strlen(text) - limit->percent));
    return limit->percent ? parse_up_to(number, 100, limit, error)
                          : parse_whole(number, INT32_MAX, limit, error);
}

static bool parse_psnr(const char *text, void *field, struct error *error)
{
    return parse_up_to(text, 200, field, error);
}

static bool parse_ssim(const char *text, void *field, struct error *error)
{
    return parse_up_to(text, 1, field, error);
}

const struct flag threshold_flags[] = {
    {"tolerance", FLAG_CUSTOM, offsetof(struct thresholds, tolerance), .value = "LEVELS",
     .parse = parse_tolerance, .help = "Ignore errors of up to this many 8-bit levels"},
    {"max-pixels", FLAG_CUSTOM, offsetof(struct thresholds, max_pixels), .value = "N|P%",
     .parse = parse_max_pixels,
     .help = "Let this many of a frame's pixels, or this share, be beyond the tolerance"},
    {"min-psnr", FLAG_CUSTOM, offsetof(struct thresholds, min_psnr), .value = "DB",
     .parse = parse_psnr, .help = "Pass frames whose PSNR is at least this"},
    {"min-ssim", FLAG_CUSTOM, offsetof(struct thresholds, min_ssim), .value = "SSIM",
     .parse = parse_ssim, .help = "Pass frames whose SSIM is at least this, from 0 to 1"},
    {0},
};

static bool judges_quality(const struct thresholds *t)
{
    return t->min_psnr.given || t->min_ssim.given;
}

bool thresholds_loosen(const struct thresholds *t)
{
    return t->tolerance.value > 0 || t->max_pixels.value > 0 || judges_quality(t);
}

bool thresholds_allow(const struct thresholds *t, const struct difference *d, int64_t pixels)
{
    double allowed = t->max_pixels.value;
    if (t->max_pixels.percent) // nudged, since a share that is exactly met may round down
        allowed *= (double)pixels / 100 * (1 + 1e-12);
    bool counts_pixels = t->tolerance.given || t->max_pixels.given || !judges_quality(t);
    return (!counts_pixels || (double)d->over_tolerance <= allowed) &&
           (!t->min_psnr.given || d->psnr >= t->min_psnr.value) &&
           (!t->min_ssim.given || d->ssim >= t->min_ssim.value);
}
