#include "cli/command/command.h"
#include "cli/stage/device_choice.h"

#include <cJSON.h>
#include <glib.h>
#include <stdio.h>

struct options {
    bool json;
};

struct finding {
    bool usable, exact, chosen;
    struct error refusal;
};

static bool examine(struct device_info *devices, int count, struct finding *findings)
{
    for (int i = 0; i < count; i++) {
        struct device *device = device_open(&devices[i], &findings[i].refusal);
        findings[i].usable = device != NULL;
        if (device) {
            findings[i].exact = device_is_exact(device);
            device_close(device);
        }
    }
    int order[DEVICE_MAX_COUNT], order_count;
    struct error unused;
    if (!device_candidates(devices, count, &(struct device_options){0}, order, &order_count,
                           &unused))
        return false;
    for (int i = 0; i < order_count; i++)
        if (findings[order[i]].usable) {
            findings[order[i]].chosen = true;
            return true;
        }
    return false;
}

static void print_json(const struct device_info *devices, int count, const struct finding *findings)
{
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToArray(list, item);
        cJSON_AddNumberToObject(item, "index", devices[i].index);
        cJSON_AddStringToObject(item, "name", devices[i].name);
        cJSON_AddStringToObject(item, "uuid", devices[i].uuid);
        cJSON_AddStringToObject(item, "driver", devices[i].driver);
        cJSON_AddBoolToObject(item, "software", devices[i].software);
        cJSON_AddBoolToObject(item, "hidden", devices[i].hidden);
        cJSON_AddBoolToObject(item, "usable", findings[i].usable);
        cJSON_AddBoolToObject(item, "exact", findings[i].exact);
        cJSON_AddBoolToObject(item, "default", findings[i].chosen);
        if (!findings[i].usable)
            cJSON_AddStringToObject(item, "error", findings[i].refusal.message);
    }
    g_autofree char *text = cJSON_Print(list);
    puts(text);
    cJSON_Delete(list);
}

static void print_device(const struct device_info *device, const struct finding *finding)
{
    printf("%d: %s%s%s%s\n", device->index, *device->name ? device->name : "unknown device",
           device->software ? ", software" : "",
           device->hidden ? ", hidden by CUDA_VISIBLE_DEVICES" : "",
           finding->chosen ? " (default)" : "");
    printf("   UUID:   %s\n", *device->uuid ? device->uuid : "none");
    if (finding->usable)
        printf("   driver: %s\n   exact:  %s\n", device->driver, finding->exact ? "yes" : "no");
    else
        printf("   unusable: %s\n", finding->refusal.message);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct options *options = arguments->options;
    struct device_info devices[DEVICE_MAX_COUNT];
    int count;
    if (!device_list(devices, &count, error))
        return false;
    struct finding findings[DEVICE_MAX_COUNT] = {0};
    bool any = examine(devices, count, findings), any_gpu = false;

    if (options->json)
        print_json(devices, count, findings);
    for (int i = 0; i < count; i++) {
        any_gpu |= findings[i].usable && !devices[i].software;
        if (!options->json)
            print_device(&devices[i], &findings[i]);
    }
    fflush(stdout);
    if (!any_gpu)
        fprintf(stderr, "No usable GPU was found. %s\n", container_advice);
    return any || error_set(error, STATUS_DEVICE, "there is no device to render on");
}

static const struct flag flags[] = {
    {"json", FLAG_SWITCH, offsetof(struct options, json), .help = "Print the list as JSON"},
    {0},
};

const struct command devices_command = {
    .name = "devices",
    .usage = "[--json]",
    .summary = "List the devices that can render",
    .description =
        "Lists each EGL device with its index, name, UUID and driver, and whether it is exact: "
        "whether it passes the arithmetic self-check, and so gives the same pixels as every other "
        "exact device.\n\n"
        "The default is the first GPU that opens and that CUDA_VISIBLE_DEVICES doesn't hide, or "
        "else the software renderer. The indices are EGL's, which need not be CUDA's; the UUIDs "
        "are those of nvidia-smi.",
    .groups = (const struct flag_group[]){{"Options", flags, 0}, {0}},
    .options_size = sizeof(struct options),
    .run = run,
};
