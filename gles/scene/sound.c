#include "gles/scene/sound.h"

#include <math.h>
#include <stddef.h>

// A frame's time falls on its row, though neither is exact as a double.
static double place_of(const struct signal *signal, double time)
{
    double place = time * signal->rate - signal->first;
    return fabs(place - nearbyint(place)) < 1e-6 ? nearbyint(place) : place;
}

static double held(double x, int least, int most)
{
    return fmin(fmax(x, least), most);
}

static double read_row(const struct signal *signal, int row, double u)
{
    const float *values = signal->rows + (size_t)row * signal->width;
    if (signal->width == 1)
        return *values;
    double column = held(u, 0, 1) * (signal->width - 1);
    int left = (int)fmin(column, signal->width - 2);
    return values[left] + ((double)values[left + 1] - values[left]) * (column - left);
}

double signal_read(const struct signal *signal, double time, double u)
{
    double place = place_of(signal, time), within = held(place, 0, signal->count - 1);
    int row = (int)fmin(within, signal->count - 2);
    double before = read_row(signal, row, u), after = read_row(signal, row + 1, u);
    return before + (after - before) * (within - row) + signal->slope * (place - within);
}

struct signal signal_part(const struct signal *signal, double from, double to)
{
    int start = (int)held(floor(place_of(signal, from)), 0, signal->count - 2);
    int end = (int)held(ceil(place_of(signal, to)), start + 1, signal->count - 1);
    struct signal part = *signal;
    part.rows += (size_t)start * signal->width;
    part.first += start;
    part.count = end - start + 1;
    return part;
}
