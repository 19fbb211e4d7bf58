#include "cli/stage/device_choice.h"

#include "cli/base/warning.h"

#include <glib.h>
#include <pthread.h>
#include <stdio.h>

enum { HEAD_START_MICROSECONDS = 10000 };

const char container_advice[] =
    "In a container with an NVIDIA GPU, start it with --gpus all and "
    "NVIDIA_DRIVER_CAPABILITIES=all, and check that /usr/share/glvnd/egl_vendor.d/10_nvidia.json "
    "exists and holds\n"
    "  {\"file_format_version\": \"1.0.0\", \"ICD\": {\"library_path\": \"libEGL_nvidia.so.0\"}}";

const struct flag device_flags[] = {
    {"device", FLAG_TEXT, offsetof(struct device_options, device), .value = "N|UUID|cpu",
     .help = "Render on this device, as \"motes devices\" lists it, and on no other"},
    {"require-gpu", FLAG_SWITCH, offsetof(struct device_options, require_gpu),
     .help = "Exit with status 3 rather than render in software"},
    {0},
};

static const char *bare_uuid(const char *uuid)
{
    return g_ascii_strncasecmp(uuid, "GPU-", 4) == 0 ? uuid + 4 : uuid;
}

// As in CUDA_VISIBLE_DEVICES, the start of a UUID is enough.
static bool is_named(const struct device_info *device, const char *name)
{
    uint64_t index;
    if (strlen(name) < 8 && g_ascii_string_to_unsigned(name, 10, 0, UINT64_MAX, &index, NULL))
        return index == (uint64_t)device->index;
    if (g_ascii_strcasecmp(name, "cpu") == 0)
        return device->software;
    const char *start = bare_uuid(name);
    return *start && g_ascii_strncasecmp(bare_uuid(device->uuid), start, strlen(start)) == 0;
}

static bool named_candidates(const struct device_info *devices, int count,
                             const struct device_options *options, int *order, int *order_count,
                             struct error *error)
{
    const char *name = options->device;
    for (int i = 0; i < count; i++) {
        const struct device_info *device = &devices[i];
        if (!is_named(device, name))
            continue;
        if (device->software && options->require_gpu)
            return error_set(error, STATUS_DEVICE,
                             "--device %s renders in software, which --require-gpu forbids", name);
        // One GPU is listed once for each driver that offers it.
        if (*order_count > 0 && !device->software &&
            g_ascii_strcasecmp(bare_uuid(device->uuid), bare_uuid(devices[order[0]].uuid)) != 0)
            return error_set(error, STATUS_BAD_INPUT,
                             "--device %s fits several GPUs; give more of the UUID", name);
        order[(*order_count)++] = i;
    }
    return *order_count > 0 ||
           error_set(error, STATUS_DEVICE,
                     "--device %s: there is no such device; give an index or a UUID from "
                     "\"motes devices\", or cpu",
                     name);
}

// Another driver's entry for a hidden GPU must not be a way around the hiding.
static bool is_hidden(const struct device_info *devices, int count,
                      const struct device_info *device)
{
    for (int i = 0; i < count; i++)
        if (devices[i].hidden && *device->uuid &&
            g_ascii_strcasecmp(bare_uuid(devices[i].uuid), bare_uuid(device->uuid)) == 0)
            return true;
    return device->hidden;
}

bool device_candidates(const struct device_info *devices, int count,
                       const struct device_options *options, int order[DEVICE_MAX_COUNT],
                       int *order_count, struct error *error)
{
    *order_count = 0;
    if (options->device)
        return named_candidates(devices, count, options, order, order_count, error);

    int hidden = 0;
    for (int i = 0; i < count; i++) {
        if (!devices[i].software && is_hidden(devices, count, &devices[i]))
            hidden++;
        else if (!devices[i].software)
            order[(*order_count)++] = i;
    }
    for (int i = 0; i < count && !options->require_gpu; i++)
        if (devices[i].software)
            order[(*order_count)++] = i;

    if (*order_count > 0)
        return true;
    if (hidden)
        return error_set(error, STATUS_DEVICE, "CUDA_VISIBLE_DEVICES hides every GPU");
    return error_set(error, STATUS_DEVICE, "no GPU was found%s.\n%s",
                     options->require_gpu ? ", and --require-gpu forbids rendering in software"
                                          : ", and no software renderer such as Mesa's llvmpipe",
                     container_advice);
}

static void announce(const struct device_options *options, const struct chosen_device *chosen)
{
    fprintf(stderr, "Device: %s%s\n", chosen->info.name,
            chosen->exact ? "" : " (not exact: its pixels may differ from other devices')");
    if (chosen->info.software && !options->device)
        warn("no usable GPU, so rendering in software; \"motes devices\" says more, and --device "
             "cpu silences this");
}

// `skipped` gets the refusal of each device that was passed over.
static bool open_first(const struct device_options *options, struct chosen_device *chosen,
                       GPtrArray *skipped, struct error *error)
{
    struct device_info devices[DEVICE_MAX_COUNT];
    bool refused[DEVICE_MAX_COUNT] = {0};
    int count, order[DEVICE_MAX_COUNT], order_count;
    if (!device_list(devices, &count, error) ||
        !device_candidates(devices, count, options, order, &order_count, error))
        return false;

    for (int i = 0; i < order_count; i++) {
        struct device_info *info = &devices[order[i]];
        if (refused[order[i]])
            continue;
        bool listed_as_gpu = !info->software;
        chosen->device = device_open(info, error);
        if (!chosen->device) {
            refused[order[i]] = true;
            error_prefix(error, "device %d: ", info->index);
            if (i + 1 < order_count)
                g_ptr_array_add(skipped, g_strdup(error->message));
        } else if (listed_as_gpu && info->software) {
            // A virtual machine's adapter shows what it is only once it is open. Choose again.
            g_clear_pointer(&chosen->device, device_close);
            if (!device_candidates(devices, count, options, order, &order_count, error))
                return false;
            i = -1;
        } else {
            chosen->info = *info;
            chosen->exact = device_is_exact(chosen->device);
            return true;
        }
    }
    if (options->require_gpu) {
        g_strlcat(error->message, ".\n", sizeof error->message);
        g_strlcat(error->message, container_advice, sizeof error->message);
    }
    return false;
}

struct checking {
    bool (*check)(void *user, struct error *error);
    void *user;
    bool passed;
    struct error error;
};

static void *run_check(void *user)
{
    struct checking *checking = user;
    checking->passed = !checking->check || checking->check(checking->user, &checking->error);
    return NULL;
}

// Most bad input shows at once, and then the driver need never be loaded.
static bool ends_soon(pthread_t thread)
{
    int64_t until = g_get_real_time() + HEAD_START_MICROSECONDS;
    struct timespec deadline = {until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000};
    return pthread_timedjoin_np(thread, NULL, &deadline) == 0;
}

bool device_choose(bool (*check)(void *user, struct error *error), void *user,
                   const struct device_options *options, struct chosen_device *chosen,
                   struct error *error)
{
    *chosen = (struct chosen_device){0};
    struct checking checking = {.check = check, .user = user};
    pthread_t thread;
    bool threaded = check && pthread_create(&thread, NULL, run_check, &checking) == 0;
    if (!threaded)
        run_check(&checking);

    g_autoptr(GPtrArray) skipped = g_ptr_array_new_with_free_func(g_free);
    bool ended = !threaded || ends_soon(thread);
    bool opened = (!ended || checking.passed) && open_first(options, chosen, skipped, error);
    if (!ended)
        pthread_join(thread, NULL);
    if (!checking.passed) {
        g_clear_pointer(&chosen->device, device_close);
        *error = checking.error;
        return false;
    }
    for (unsigned i = 0; i < skipped->len; i++)
        warn("skipping %s", (const char *)skipped->pdata[i]);
    if (opened)
        announce(options, chosen);
    return opened;
}
