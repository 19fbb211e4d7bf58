#include "cli/output/sound_chart.h"

#include "cli/base/interrupt.h"
#include "cli/output/board.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>

enum { WIDTH = 1600, MARGIN = 12, LINE = 20, LANE = 64, WIDE_LANE = 3 * SPECTRUM_BANDS };

static double time_of(const struct sound_chart *chart, int64_t frame)
{
    return (double)frame * (double)chart->fps.denominator / (double)chart->fps.numerator;
}

static void print_names(const struct signal *signal, FILE *stream)
{
    const char *quote = strchr(signal->name, ',') ? "\"" : "";
    if (signal->width == 1)
        fprintf(stream, ",%s%s%s", quote, signal->name, quote);
    for (int i = 0; signal->width > 1 && i < signal->width; i++)
        fprintf(stream, ",%s%s_%d%s", quote, signal->name, i, quote);
}

bool sound_chart_print(const struct sound_chart *chart, FILE *stream, struct error *error)
{
    const struct signal *const *end = chart->signals + chart->signal_count;
    fputs("frame,time", stream);
    for (const struct signal *const *signal = chart->signals; signal < end; signal++)
        print_names(*signal, stream);
    for (int64_t frame = 0; frame < chart->frame_count && !ferror(stream); frame++) {
        if (!interrupt_check(error))
            return false;
        double time = time_of(chart, frame);
        fprintf(stream, "\n%" PRId64 ",%.10g", frame, time);
        for (const struct signal *const *signal = chart->signals; signal < end; signal++)
            for (int i = 0, width = (*signal)->width; i < width; i++)
                fprintf(stream, ",%.9g", signal_read(*signal, time, (double)i / MAX(width - 1, 1)));
    }
    fputc('\n', stream);
    return true;
}

// The greatest value in the frames that a column of pixels covers.
static double value_under(const struct sound_chart *chart, const struct signal *signal, int x,
                          double u)
{
    int64_t frame = chart->frame_count * x / WIDTH, end = chart->frame_count * (x + 1) / WIDTH;
    int64_t step = 1 + (end - frame) / 1000;
    double most = signal_read(signal, time_of(chart, frame), u);
    while ((frame += step) < end)
        most = fmax(most, signal_read(signal, time_of(chart, frame), u));
    return most;
}

static int lane_height(const struct signal *signal)
{
    return signal->width > 1 ? WIDE_LANE : LANE;
}

static void fill(cairo_t *cairo, double x, double y, double width, double height)
{
    cairo_rectangle(cairo, MARGIN + x, y, width, height);
    cairo_fill(cairo);
}

static void draw_values(cairo_t *cairo, const struct signal *signal, int top, const double *shares)
{
    int height = lane_height(signal) / signal->width;
    cairo_set_source_rgb(cairo, 0.36, 0.72, 1);
    for (int i = 0; i < WIDTH * signal->width; i++) {
        int x = i / signal->width, bottom = top + lane_height(signal) - i % signal->width * height;
        double share = shares[i];
        if (signal->width > 1)
            cairo_set_source_rgb(cairo, share * share * share, share * (1.2 - 0.2 * share),
                                 sqrt(share));
        fill(cairo, x, bottom, 1, signal->width > 1 ? -height : -height * share);
    }
}

static void draw_lane(struct board *board, const struct sound_chart *chart,
                      const struct signal *signal, int top)
{
    int count = WIDTH * signal->width;
    double *values = g_new(double, count);
    double least = 0, most = 1;
    for (int i = 0; i < count; i++) {
        double u = (double)(i % signal->width) / MAX(signal->width - 1, 1);
        values[i] = value_under(chart, signal, i / signal->width, u);
        least = fmin(least, values[i]);
        most = fmax(most, values[i]);
    }
    for (int i = 0; i < count; i++)
        values[i] = (values[i] - least) / (most - least);
    g_autofree char *label = g_strdup_printf("%s  ·  %.4g to %.4g", signal->name, least, most);
    board_write(board, label, MARGIN, top, WIDTH, 13);

    cairo_t *cairo = cairo_create(board->surface);
    cairo_set_source_rgb(cairo, 0.07, 0.07, 0.09);
    fill(cairo, 0, top + LINE, WIDTH, lane_height(signal));
    draw_values(cairo, signal, top + LINE, values);
    g_free(values);
    // Every beat where there is room, and every fourth more strongly.
    double length = time_of(chart, chart->frame_count);
    const struct moments *beats = &chart->beats;
    double gap = beats->count > 1 ? beats->times[1] - beats->times[0] : length;
    for (int i = 0; i < beats->count && beats->times[i] < length; i++) {
        cairo_set_source_rgba(cairo, 1, 0.7, 0.3, i % 4 ? 0.25 : 0.7);
        if (beats->times[i] >= 0 && gap * (i % 4 ? 1 : 4) * WIDTH / length > 8)
            fill(cairo, floor(beats->times[i] / length * WIDTH), top + LINE, 1,
                 lane_height(signal));
    }
    cairo_destroy(cairo);
}

static void draw_times(struct board *board, double length, int top)
{
    static const double leaps[] = {2, 2.5, 2};
    double step = 0.01;
    for (int i = 0; step * 20 < length; i++)
        step *= leaps[i % 3];
    for (int i = 0; (i + 0.5) * step < length; i++) {
        g_autofree char *label = g_strdup_printf("|%.7g s", i * step);
        board_write(board, label, MARGIN - 2 + (int)(i * step / length * WIDTH), top, WIDTH, 13);
    }
}

bool sound_chart_save(const struct sound_chart *chart, const char *path, struct error *error)
{
    int top = MARGIN + 30, height = top + LINE + MARGIN;
    for (int i = 0; i < chart->signal_count; i++)
        height += LINE + lane_height(chart->signals[i]) + MARGIN / 2;
    struct board *board = board_create(WIDTH + 2 * MARGIN, height, error);
    if (!board)
        return false;
    board_write(board, chart->title, MARGIN, MARGIN, WIDTH, 16);
    for (int i = 0; i < chart->signal_count; i++) {
        draw_lane(board, chart, chart->signals[i], top);
        top += LINE + lane_height(chart->signals[i]) + MARGIN / 2;
    }
    draw_times(board, time_of(chart, chart->frame_count), top);
    bool saved = board_save(board, path, error);
    board_destroy(board);
    return saved;
}
