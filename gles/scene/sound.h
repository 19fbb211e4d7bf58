// What a scene hears of its track, as plain tables on the scene's clock. A layer's delay doesn't
// move them, since it doesn't move the sound.
#pragma once

enum { SPECTRUM_BANDS = 64 };

// Rows at even times, usually one for each frame. To read one, as a shader may:
//   place = time * rate - first, held within 0 and count - 1
//   column = u * (width - 1), held within the row
// Blend the neighbours of both, and add `slope` for each row by which the place was held back.
struct signal {
    const char *name;  // as a formula would spell it, such as "smooth(bass, 0, 0.2)"
    const float *rows; // one after another, with no gaps; all finite
    int count;         // at least 2
    int width;         // 1, or SPECTRUM_BANDS from the lowest
    int first;         // row 0 lies at first / rate seconds
    double rate;       // rows a second
    double slope;      // 0 but for what keeps counting, such as the beat
};

// `u` runs from 0 to 1 across a row, and means nothing where that is one wide.
double signal_read(const struct signal *signal, double time, double u);

// Just the rows that are read between two times, for uploading. It borrows from the whole.
struct signal signal_part(const struct signal *signal, double from, double to);

// Times in seconds, in rising order. There may be none.
struct moments {
    const double *times;
    int count;
};
