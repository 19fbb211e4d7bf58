// The options that an encoder would be given, which needs none of its hardware.
#include "cli/output/encoding.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// Checks one option, or with NULL its absence, after up to two --encoder-option.
static void expect(const char *codec, const char *first, const char *second, const char *key,
                   const char *value)
{
    if (!avcodec_find_encoder_by_name(codec))
        skip();
    const char *settings[] = {first, second};
    struct clip clip = {
        .width = 256,
        .height = 256,
        .fps = {30, 1},
        .threads = 1,
        .encoder = {.codec = codec, .settings = {.items = settings, .count = !!first + !!second}}};
    struct uptake uptake = {.settings = (bool[2]){0}};
    struct encoding encoding = {0};
    struct error error;
    assert_true(encoding_choose(&encoding, container_for("x.mp4"), &clip, &uptake, &error));
    const AVDictionaryEntry *option = av_dict_get(encoding.options, key, NULL, 0);
    assert_string_equal(option ? option->value : "absent", value ? value : "absent");
    av_dict_free(&encoding.options);
}

static void a_quantiser_replaces_nvencs_rate_control(void **state)
{
    (void)state;
    expect("h264_nvenc", NULL, NULL, "rc", "vbr");
    expect("h264_nvenc", NULL, NULL, "cq", "20");
    expect("h264_nvenc", "qp=23", NULL, "rc", "constqp");
    expect("h264_nvenc", "qp=23", NULL, "qp", "23");
    expect("hevc_nvenc", "qp=0", NULL, "cq", NULL);
    expect("h264_nvenc", "rc=cbr", "qp=23", "rc", "cbr");
}

static void a_setting_replaces_only_the_default_quality(void **state)
{
    (void)state;
    expect("libx264", "qp=0", NULL, "crf", NULL);
    expect("libx264", "qp=-1", NULL, "crf", "17");
    expect("libx264", "b=1M", NULL, "crf", NULL);
    expect("libx264", "b=0", NULL, "crf", "17");
    expect("libx264", "crf=30", "b=1M", "crf", "30");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quantiser_replaces_nvencs_rate_control),
        cmocka_unit_test(a_setting_replaces_only_the_default_quality),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
