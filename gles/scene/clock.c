#include "gles/scene/clock.h"

#include <math.h>

int64_t flicks_from_seconds(double seconds)
{
    return llround(seconds * FLICKS);
}

static int64_t flicks_times(int64_t count, int64_t numerator, int64_t denominator)
{
    return (int64_t)((__int128)count * numerator * FLICKS / denominator);
}

int64_t flicks_from_rational(struct rational seconds)
{
    return flicks_times(1, seconds.numerator, seconds.denominator);
}

double flicks_to_seconds(int64_t flicks)
{
    return (double)flicks / FLICKS;
}

int64_t clock_length(const struct scene *scene)
{
    return flicks_times(scene->frame_count, scene->fps.denominator, scene->fps.numerator);
}

struct shutter clock_shutter(const struct scene *scene, int64_t frame)
{
    int64_t number = scene->loop ? frame % scene->frame_count : frame;
    int64_t close = flicks_times(number, scene->fps.denominator, scene->fps.numerator);
    int64_t whole = flicks_times(1, scene->fps.denominator, scene->fps.numerator);
    return (struct shutter){close - llround((double)whole * scene->shutter / 360), close};
}

struct shutter shutter_part(struct shutter whole, int part, int parts)
{
    int64_t length = whole.close - whole.open;
    return (struct shutter){whole.open + length * part / parts,
                            whole.open + length * (part + 1) / parts};
}

int64_t clock_local(const struct scene *scene, int64_t time, double delay)
{
    int64_t local = time - flicks_from_seconds(delay);
    int64_t length = clock_length(scene);
    return scene->loop ? (local % length + length) % length : local;
}

double clock_key_rate(const struct scene *scene)
{
    return scene->loop ? scene->duration / flicks_to_seconds(clock_length(scene)) : 1;
}

double clock_key_time(const struct scene *scene, int64_t time, double delay)
{
    return flicks_to_seconds(clock_local(scene, time, delay)) * clock_key_rate(scene);
}

double clock_timed(const struct scene *scene, const struct timed_value *timed, int64_t time)
{
    return clock_key_time(scene, time, timed->layer < 0 ? 0 : scene->layers[timed->layer].delay);
}

struct formula_inputs clock_inputs(const struct scene *scene, int layer, double key_time)
{
    return (struct formula_inputs){
        .numbers = {[INPUT_TIME] = key_time,
                    [INPUT_DURATION] = scene->duration,
                    [INPUT_LENGTH] = flicks_to_seconds(clock_length(scene)),
                    [INPUT_DELAY] = layer < 0 ? 0 : scene->layers[layer].delay}};
}

static struct value_entry read_formula(const struct formula *formula, struct formula_inputs inputs)
{
    double values[FORMULA_MAX_TERMS];
    formula_evaluate(formula, &inputs, values);
    struct value_entry entry = {0};
    for (int i = 0; i < 4; i++)
        entry.low[i] = entry.high[i] = values[formula->results[i]];
    return entry;
}

struct value_entry clock_read(const struct scene *scene, const struct value *value, int64_t time)
{
    if (!value->timed || (value->formula && formula_is_drawn(value->formula)))
        return value->entries[0];
    const struct timed_value *timed = &scene->timed[value->timed - 1];
    double at = clock_timed(scene, timed, time);
    if (value->formula)
        return read_formula(value->formula, clock_inputs(scene, timed->layer, at));
    return value_at(&timed->keys, at, scene->loop ? scene->duration : 0);
}
