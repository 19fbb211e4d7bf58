// The words that are neither one operation nor a formula of others.
#include "cli/media/listener.h"
#include "cli/preset/formula/parser.h"
#include "gles/base/maths.h"

bool build_input(struct parser *parser, const struct call *call, struct operand *result)
{
    const struct word *word = call->word;
    *result = (struct operand){.width = word->index >= INPUT_HOME ? 3 : 1};
    for (int i = 0; i < result->width; i++) {
        struct term term = {OP_INPUT, .index = word->index + i, .depends = word->depends};
        result->terms[i] = builder_add(&parser->builder, term);
    }
    return true;
}

// The row's index is the most components. One number stands for three, as does a grey with alpha.
bool build_join(struct parser *parser, const struct call *call, struct operand *result)
{
    int most = call->word->index;
    *result = (struct operand){0};
    for (int i = 0; i < call->count; i++) {
        const struct operand *part = &call->arguments[i];
        bool spreads = i == 0 && part->width == 1 && call->count <= most - 2;
        for (int j = 0; j < (spreads ? 3 : part->width); j++) {
            if (result->width == most)
                return parser_fail(parser, call->places[i], "%s() has room for only %d numbers",
                                   call->word->name, most);
            result->terms[result->width++] = part->terms[spreads ? 0 : j];
        }
    }
    return true;
}

bool build_sum(struct parser *parser, const struct call *call, struct operand *result)
{
    const struct operand *parts = &call->arguments[0];
    *result = (struct operand){1, {parts->terms[0]}};
    for (int i = 1; i < parts->width; i++)
        result->terms[0] =
            builder_add(&parser->builder,
                        (struct term){OP_ADD, .operands = {result->terms[0], parts->terms[i]}});
    return true;
}

static int random_term(struct parser *parser, int k, int stream)
{
    struct term term = {OP_RANDOM, {k}, .index = stream, .depends = parser->offered & ON_SLOT};
    return builder_add(&parser->builder, term);
}

struct operand parser_own_draw(struct parser *parser)
{
    const GPtrArray *lets = parser->open_lets;
    const char *owner =
        lets->len ? ((const struct node *)lets->pdata[lets->len - 1])->key : parser->reader->key;
    uint32_t salt = maths_hash((uint32_t)(4 * parser->draws++ + parser->readings));
    for (; *owner; owner++)
        salt = maths_hash(salt + (unsigned char)*owner);
    int k = builder_constant(&parser->builder, salt >> 8, true).terms[0];
    return (struct operand){1, {random_term(parser, k, 3)}};
}

bool build_random(struct parser *parser, const struct call *call, struct operand *result)
{
    *result = call->arguments[0];
    for (int i = 0; i < result->width; i++)
        result->terms[i] = random_term(parser, result->terms[i], call->word->index);
    return true;
}

bool build_noise(struct parser *parser, const struct call *call, struct operand *result)
{
    struct builder *builder = &parser->builder;
    const struct operand *at = &call->arguments[0];
    int zero = builder_constant(builder, 0, true).terms[0];
    bool curl = call->word->index == OP_CURL;
    struct term term = {
        call->word->index,
        {zero, zero, zero, call->arguments[1].terms[0], call->arguments[2].terms[0]},
        .index = curl && at->width < 3};
    for (int i = 0; i < MIN(at->width, 3); i++)
        term.operands[i] = at->terms[i];
    int whole = builder_add(builder, term);
    *result = (struct operand){curl ? 3 - term.index : 1, {whole}};
    // Once the builder is full, a place means nothing.
    for (int i = 0; curl && i < result->width && builder->cost <= FORMULA_MAX_TERMS; i++)
        result->terms[i] = builder_add(builder, (struct term){OP_COMPONENT, {whole}, .index = i});
    return true;
}

// Each wiggle walks through the noise along a line of its own, or in a loop round a circle.
bool build_wiggle(struct parser *parser, const struct call *call, struct operand *result)
{
    static const struct word straight = {
        .parameters = "rate, amount, lane",
        .definition = "amount * noise(vec(rate * time, lane * 1000, lane * 618))"};
    static const struct word round = {
        .parameters = "rate, amount, lane",
        .definition = "amount * noise(vec(cos(tau * phase), sin(tau * phase)) * "
                      "(rate * duration / tau) + vec(0, lane * 1000, lane * 618))"};
    parser->wiggled = true;
    struct call each = {parser->reader->draft->scene.loop ? &round : &straight, call->at,
                        .count = 3};
    each.arguments[0] = call->arguments[0];
    *result = call->arguments[1];
    for (int i = 0; i < result->width; i++) {
        each.arguments[1] = (struct operand){1, {result->terms[i]}};
        each.arguments[2] = parser_own_draw(parser);
        struct operand part;
        if (!parser_read(parser, (struct passage){.call = &each, .text = each.word->definition},
                         &part))
            return false;
        result->terms[i] = part.terms[0];
    }
    return true;
}

// A layer's delay doesn't move the sound, and a loop's keyframes are stretched where it isn't.
static bool hear(struct parser *parser, const struct call *call, const struct signal *signal,
                 int across, struct operand *result)
{
    static const struct word plain = {.parameters = ""};
    const struct call inner = {&plain, .at = call->at};
    const char *when = parser->reader->draft->scene.loop
                           ? "(time * (_length / duration) + _delay) % _length"
                           : "time + _delay";
    if (!signal)
        return parser_blame(parser, call->at);
    if (!parser_read(parser, (struct passage){.call = &inner, .text = when}, result))
        return false;
    struct term term = {OP_SOUND, {result->terms[0], across}, .signal = signal};
    result->terms[0] = builder_add(&parser->builder, term);
    return true;
}

bool build_heard(struct parser *parser, const struct call *call, struct operand *result)
{
    struct reader *reader = parser->reader;
    int across = call->count ? call->arguments[0].terms[0]
                             : builder_constant(&parser->builder, 0, true).terms[0];
    return hear(parser, call, listener_hear(reader->listener, call->word->index, reader->error),
                across, result);
}

static bool read_constants(struct parser *parser, const struct call *call, int first,
                           double numbers[2])
{
    for (int i = 0; i < 2; i++) {
        int term = call->arguments[first + i].terms[0];
        if (parser->builder.terms[term].depends)
            return parser_fail(parser, call->places[first + i],
                               "%s() takes a constant here, since the sound is analysed just once",
                               call->word->name);
        numbers[i] = parser->builder.values[term];
    }
    return true;
}

bool build_band(struct parser *parser, const struct call *call, struct operand *result)
{
    struct reader *reader = parser->reader;
    double hertz[2] = {0};
    return read_constants(parser, call, 0, hertz) &&
           hear(parser, call, listener_band(reader->listener, hertz[0], hertz[1], reader->error),
                builder_constant(&parser->builder, 0, true).terms[0], result);
}

static const struct term *sound_argument(struct parser *parser, const struct call *call)
{
    const struct term *term = &parser->builder.terms[call->arguments[0].terms[0]];
    if (term->operation == OP_SOUND)
        return term;
    parser_fail(parser, call->places[0],
                "%s() takes one of the sound's values, such as bass; do any arithmetic outside it",
                call->word->name);
    return NULL;
}

bool build_smooth(struct parser *parser, const struct call *call, struct operand *result)
{
    struct reader *reader = parser->reader;
    const struct term *sound = sound_argument(parser, call);
    double seconds[2] = {0};
    return sound && read_constants(parser, call, 1, seconds) &&
           hear(parser, call,
                listener_smooth(reader->listener, sound->signal, seconds[0], seconds[1],
                                reader->error),
                sound->operands[1], result);
}

bool build_total(struct parser *parser, const struct call *call, struct operand *result)
{
    struct reader *reader = parser->reader;
    const struct term *sound = sound_argument(parser, call);
    return sound &&
           hear(parser, call, listener_total(reader->listener, sound->signal, reader->error),
                sound->operands[1], result);
}

bool build_frame_width(struct parser *parser, const struct call *call, struct operand *result)
{
    const struct scene *scene = &parser->reader->draft->scene;
    if (!scene->height)
        return parser_fail(parser, call->at, "the frame's size isn't known yet");
    *result = builder_constant(&parser->builder, (double)scene->width / scene->height, false);
    return true;
}

bool build_tempo(struct parser *parser, const struct call *call, struct operand *result)
{
    double bpm = 0;
    if (parser->reader->in_audio)
        return parser_fail(parser, call->at,
                           "the tempo is found from these keys, so they can't use it");
    if (!listener_tempo(parser->reader->listener, &bpm, parser->reader->error))
        return parser_blame(parser, call->at);
    *result = builder_constant(&parser->builder, bpm, false);
    return true;
}
