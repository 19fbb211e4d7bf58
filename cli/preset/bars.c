// Times a morph's changes to the track's bars.
#include "cli/base/warning.h"
#include "cli/preset/reader.h"

#include <math.h>

// The first bar that starts no earlier than a time. Bars run on evenly after the last beat.
static double next_bar(struct moments beats, double bpm, int bar, double time)
{
    int beat = 0, last = beats.count - 1;
    while (beat <= last && beats.times[beat] < time - 1e-5)
        beat += bar;
    if (beat <= last)
        return beats.times[beat];
    double start = beats.times[last] + (beat - last) * 60 / bpm, length = bar * 60 / bpm;
    return start + length * fmax(0, ceil((time - 1e-5 - start) / length));
}

bool bars_wait_for(struct reader *reader, const struct node *node, struct layer *layer)
{
    struct morph *morph = &layer->morph;
    struct moments beats;
    double bpm;
    if (!morph->bar)
        return true;
    reader->key = "bar";
    if (!listener_moments(reader->listener, HEARD_BEAT, &beats, reader->error) ||
        !listener_tempo(reader->listener, &bpm, reader->error))
        return reader_blame(reader, node_find(node, "bar"));
    if (!beats.count && listener_digest(reader->listener))
        warn("%s: no beat was found, so \"bar\" has no effect; give \"audio.bpm\"",
             place_text(reader->arena, node_find(node, "bar")->key_place));

    double time = layer->delay;
    for (int i = 0; beats.count && i + 1 < morph->slide_count; i++) {
        struct slide *slide = &morph->slides[i];
        // A morph that opens on none comes in at once.
        if (i > 0 || slide->picture || slide->hold > 0) {
            double change = next_bar(beats, bpm, morph->bar, time + slide->hold);
            slide->hold = fmax(0, nearbyint((change - time) * 1e6) / 1e6);
        }
        time += slide->hold + (slide->picture ? slide->scatter : 0) + slide->gather;
    }
    return true;
}
