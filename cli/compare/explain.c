#include "cli/compare/explain.h"

#include "cli/compare/causes.h"

#include <inttypes.h>
#include <math.h>

enum { NAMED_INPUTS = 5 };

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

char *explain_name(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GString *text = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(text,
                                g_unichar_iscntrl(c) || c == 0xfffe || c == 0xffff ? 0xfffd : c);
    }
    return g_string_free(text, false);
}

static void append_name(GString *text, const char *name)
{
    g_autofree char *shown = explain_name(name);
    g_string_append(text, shown);
}

char *explain_verdict(const struct summary *s)
{
    int64_t tolerated = s->counts[VERDICT_TOLERATED];
    if (s->failed)
        return g_strdup_printf("Different: %" PRId64 " of %" PRId64 " frame%s.", s->failed,
                               s->total, plural(s->total));
    if (summary_lengths_differ(s))
        return g_strdup_printf("Different: the clips' lengths, though the %" PRId64
                               " frame%s compared passed.",
                               s->total, plural(s->total));
    const char *caveat = s->left_out.count ? ", but not everything was compared" : "";
    if (tolerated)
        return g_strdup_printf("Within tolerance: %" PRId64 " of %" PRId64 " frame%s changed%s.",
                               tolerated, s->total, plural(s->total), caveat);
    return g_strdup_printf("Identical: %" PRId64 " frame%s%s.", s->total, plural(s->total), caveat);
}

char *explain_side(const struct summary *s, int side)
{
    GString *text = g_string_new(source_kind_names[s->sources[side]->kind]);
    if (s->width[side])
        g_string_append_printf(text, ", %dx%d", s->width[side], s->height[side]);
    int64_t compared = s->total - s->counts[VERDICT_MISSING_A + side];
    g_string_append_printf(text, ", %" PRId64, compared);
    if (s->lengths[side] > compared)
        g_string_append_printf(text, " of %" PRId64, s->lengths[side]);
    g_string_append_printf(text, " frame%s", plural(MAX(compared, s->lengths[side])));
    return g_string_free(text, false);
}

// Frame numbers are written as --frames takes them.
static char *list_runs(const struct summary *s, enum verdict verdict, const char *title)
{
    const struct runs *runs = &s->runs[verdict];
    bool named = runs->items[0].name;
    GString *text = g_string_new(title);
    g_string_append_printf(text, named ? ": " : ": frame%s ", plural(s->counts[verdict]));
    for (const struct run *run = runs->items; run < runs->items + runs->count; run++) {
        if (run > runs->items)
            g_string_append(text, run->name ? ", " : ",");
        if (run->name)
            append_name(text, run->name);
        else
            g_string_append_printf(text, "%" PRId64, run->first);
        if (run->last > run->first)
            g_string_append_printf(text, "-%" PRId64, run->last);
    }
    if (runs->more)
        g_string_append_printf(text, " and more, %" PRId64 " in all", s->counts[verdict]);
    return g_string_free(g_string_append_c(text, '.'), false);
}

static void find_hints(const struct summary *s, GPtrArray *lines)
{
    const struct runs *missing = &s->runs[VERDICT_MISSING_A];
    for (int side = 0; side < 2; side++) {
        enum source_kind kind = s->sources[side]->kind;
        if (missing[side].count == 0 || missing[side].items[0].name)
            continue;
        if (kind == SOURCE_PICTURE)
            g_ptr_array_add(lines, g_strdup("A lone picture is frame 0, unless --frames N says "
                                            "which frame it is."));
        else if (kind == SOURCE_SEQUENCE && missing[side].items[0].last == 0 &&
                 s->counts[VERDICT_MISSING_A] == 1 && s->counts[VERDICT_MISSING_B] == 1)
            g_ptr_array_add(lines, g_strdup_printf("Frames pair by number, and %c seems to count "
                                                   "from 1; FFmpeg takes -start_number 0.",
                                                   'A' + side));
    }
}

// Of `count` names, only the first `most` need be there.
static char *list_names(const char *title, char *const *names, int64_t count, int most)
{
    GString *text = g_string_new(title);
    for (int i = 0; i < MIN(count, most); i++)
        append_name(g_string_append(text, i ? ", " : ""), names[i]);
    if (count > most)
        g_string_append_printf(text, " and %" PRId64 " more", count - most);
    return g_string_free(g_string_append_c(text, '.'), false);
}

static void find_causes(const struct summary *s, GPtrArray *lines)
{
    const struct source *a = s->sources[0], *b = s->sources[1];
    if (a->fps.numerator && b->fps.numerator) {
        double rate_a = (double)a->fps.numerator / (double)a->fps.denominator;
        double rate_b = (double)b->fps.numerator / (double)b->fps.denominator;
        // A video's rate comes from its timestamps, which some containers round.
        double slack = a->header && b->header ? 0 : rate_a / 2000;
        if (fabs(rate_a - rate_b) > slack)
            g_ptr_array_add(lines, g_strdup_printf("A is at %g fps and B at %g.", rate_a, rate_b));
    }
    struct causes causes = causes_find(s);
    if (causes.preset)
        g_ptr_array_add(lines, g_strdup("The preset changed."));
    unsigned count = causes.inputs->len;
    if (count)
        g_ptr_array_add(lines, list_names(count == 1 ? "An input changed: " : "Inputs changed: ",
                                          (char **)causes.inputs->pdata, count, NAMED_INPUTS));
    if (causes.renderer)
        g_ptr_array_add(lines, g_strdup("The preset and its inputs are the same, so the renderer "
                                        "changed: its version, its pipeline or the device."));
    g_ptr_array_unref(causes.inputs);
}

char **explain_findings(const struct summary *s)
{
    static const char *const titles[VERDICT_COUNT] = {[VERDICT_TOLERATED] = "Within tolerance",
                                                      [VERDICT_DIFFERENT] = "Pixels differ",
                                                      [VERDICT_OTHER_SIZE] = "Sizes differ",
                                                      [VERDICT_MISSING_A] = "Missing from A",
                                                      [VERDICT_MISSING_B] = "Missing from B"};
    GPtrArray *lines = g_ptr_array_new();
    if (summary_lengths_differ(s))
        g_ptr_array_add(lines,
                        g_strdup_printf("Lengths differ: A has %" PRId64
                                        " frame%s and B has %" PRId64 ".",
                                        s->lengths[0], plural(s->lengths[0]), s->lengths[1]));
    for (int verdict = VERDICT_TOLERATED; verdict < VERDICT_COUNT; verdict++)
        if (s->counts[verdict] && s->total > 1)
            g_ptr_array_add(lines, list_runs(s, verdict, titles[verdict]));
    if (s->left_out.count)
        g_ptr_array_add(lines, list_names("Not compared: ", s->left_out.named, s->left_out.count,
                                          OMISSIONS_MAX_NAMED));
    find_hints(s, lines);
    find_causes(s, lines);
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, false);
}

static void append_difference(GString *text, const struct frame_result *result, const char *indent)
{
    const struct difference *d = &result->difference;
    g_string_append_printf(text, "%" PRId64 " pixel%s changed (%.3g%%)", d->changed,
                           plural(d->changed), result_changed_percent(result));
    if (d->over_tolerance < d->changed)
        g_string_append_printf(text, ", %" PRId64 " beyond the tolerance", d->over_tolerance);
    if (d->changed > 1)
        g_string_append_printf(text, ", within x %d-%d, y %d-%d", d->left, d->right, d->top,
                               d->bottom);
    g_string_append_printf(text, "\n%slargest error %d at x %d, y %d:", indent, d->largest, d->x,
                           d->y);
    for (int side = 0; side < 2; side++) {
        const uint16_t *v = d->values[side];
        g_string_append_printf(text, "%s %d,%d,%d,%d in %c", side ? " and" : "", v[0], v[1], v[2],
                               v[3], 'A' + side);
    }
    g_string_append_printf(text, "%s\n%sPSNR %.2f dB, SSIM %.6f", d->depth == 16 ? " (16-bit)" : "",
                           indent, d->psnr, d->ssim);
}

void explain_frame(GString *text, const struct frame_result *result, const char *indent)
{
    if (result->name)
        append_name(text, result->name);
    else
        g_string_append_printf(text, "frame %" PRId64, result->number);
    g_string_append(text, ": ");
    if (result->verdict == VERDICT_OTHER_SIZE)
        g_string_append_printf(text, "%dx%d in A and %dx%d in B", result->width[0],
                               result->height[0], result->width[1], result->height[1]);
    else if (result->verdict >= VERDICT_MISSING_A)
        g_string_append_printf(text, "missing from %c", 'A' + result->verdict - VERDICT_MISSING_A);
    else if (result->difference.changed)
        append_difference(text, result, indent);
    else
        g_string_append(text, "the checksums differ");
    g_string_append_c(text, '\n');
}

char *explain_all(const struct summary *s)
{
    g_autofree char *verdict = explain_verdict(s);
    g_auto(GStrv) findings = explain_findings(s);
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "%s\n", verdict);
    bool any_change = s->first.verdict != VERDICT_IDENTICAL;
    for (int side = 0; side < 2 && (any_change || *findings); side++) {
        g_autofree char *name = explain_name(s->sources[side]->name);
        g_autofree char *facts = explain_side(s, side);
        g_string_append_printf(text, "%c      %s (%s)\n", 'A' + side, name, facts);
    }
    if (any_change)
        explain_frame(g_string_append(text, "first  "), &s->first, "       ");
    if (s->worst.verdict != VERDICT_IDENTICAL && s->worst.number != s->first.number)
        explain_frame(g_string_append(text, "worst  "), &s->worst, "       ");
    else if (s->worst.verdict != VERDICT_IDENTICAL && s->total > 1)
        g_string_append(text, "worst  the same frame\n");
    for (char **finding = findings; *finding; finding++)
        g_string_append_printf(text, "%s\n", *finding);
    return g_string_free(text, false);
}
