#include "cli/stage/device_choice.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

// A server with two GPUs. The first is offered by a second driver too.
static const struct device_info server[] = {
    {.index = 0, .software = true},
    {.index = 1, .uuid = "GPU-aaaa1111-0000"},
    {.index = 2, .uuid = "GPU-aaaa2222-0000"},
    {.index = 3, .uuid = "aaaa1111-0000"},
};

// The candidates as digits, or else the status and the message.
static char *choose(unsigned hidden, int count, const char *name, bool require_gpu)
{
    struct device_info devices[G_N_ELEMENTS(server)];
    for (int i = 0; i < count; i++) {
        devices[i] = server[i];
        devices[i].hidden = hidden >> i & 1;
    }
    int order[DEVICE_MAX_COUNT], order_count;
    struct error error;
    if (!device_candidates(devices, count, &(struct device_options){name, require_gpu}, order,
                           &order_count, &error))
        return g_strdup_printf("status %d: %s", error.status, error.message);
    char *digits = g_malloc0(order_count + 1);
    for (int i = 0; i < order_count; i++)
        digits[i] = (char)('0' + order[i]);
    return digits;
}

static void expect(char *result, const char *pattern)
{
    if (!g_pattern_match_simple(pattern, result))
        fail_msg("\"%s\" is not \"%s\"", result, pattern);
    g_free(result);
}

static void hardware_comes_first(void **state)
{
    (void)state;
    expect(choose(0, 4, NULL, false), "1230");
    expect(choose(0, 1, NULL, false), "0");
    expect(choose(0, 0, NULL, false), "status 3: *llvmpipe*");
}

static void a_hidden_gpu_is_hidden_under_every_driver(void **state)
{
    (void)state;
    expect(choose(1 << 1, 4, NULL, false), "20");
    expect(choose(1 << 1 | 1 << 2, 4, NULL, false), "0");
    expect(choose(1 << 1 | 1 << 2, 4, NULL, true), "status 3: CUDA_VISIBLE_DEVICES*");
}

static void requiring_a_gpu_rules_out_software(void **state)
{
    (void)state;
    expect(choose(0, 4, NULL, true), "123");
    expect(choose(0, 1, NULL, true), "status 3: *NVIDIA_DRIVER_CAPABILITIES*10_nvidia.json*");
    expect(choose(0, 4, "cpu", true), "status 3: *--require-gpu*");
}

static void a_named_device_has_no_substitute(void **state)
{
    (void)state;
    expect(choose(0, 4, "2", false), "2");
    expect(choose(1 << 2, 4, "2", false), "2");
    expect(choose(0, 4, "cpu", false), "0");
    expect(choose(0, 4, "GPU-aaaa2222-0000", false), "2");
    expect(choose(0, 4, "AAAA1111", false), "13");
    expect(choose(0, 4, "GPU-aaaa", false), "status 2: *several*");
    expect(choose(0, 4, "4", false), "status 3: *no such device*");
    expect(choose(0, 4, "GPU-", false), "status 3: *no such device*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hardware_comes_first),
        cmocka_unit_test(a_hidden_gpu_is_hidden_under_every_driver),
        cmocka_unit_test(requiring_a_gpu_rules_out_software),
        cmocka_unit_test(a_named_device_has_no_substitute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
