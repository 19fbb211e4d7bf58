#include "gles/device/buffer_window.h"
#include "gles/device/program.h"

#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool list_has(const char *list, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = list; at && (at = strstr(at, name)); at += length) {
        if (at[length] == ' ' || at[length] == 0)
            return true;
    }
    return false;
}

static int query_devices(EGLDeviceEXT devices[DEVICE_MAX_COUNT])
{
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    return query && query(DEVICE_MAX_COUNT, devices, &count) ? count : 0;
}

static void describe(EGLDeviceEXT device, struct device_info *info)
{
    PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    PFNEGLQUERYDEVICEATTRIBEXTPROC query_attribute =
        (PFNEGLQUERYDEVICEATTRIBEXTPROC)eglGetProcAddress("eglQueryDeviceAttribEXT");
    PFNEGLQUERYDEVICEBINARYEXTPROC query_binary =
        (PFNEGLQUERYDEVICEBINARYEXTPROC)eglGetProcAddress("eglQueryDeviceBinaryEXT");
    const char *extensions = query_string(device, EGL_EXTENSIONS);
    info->software = list_has(extensions, "EGL_MESA_device_software");

    // CUDA_VISIBLE_DEVICES hides nothing from EGL, but a hidden GPU has no CUDA number.
    bool cuda = list_has(extensions, "EGL_NV_device_cuda");
    EGLAttrib number = 0;
    info->hidden = cuda && getenv("CUDA_VISIBLE_DEVICES") &&
                   !query_attribute(device, EGL_CUDA_DEVICE_NV, &number);

    unsigned char bytes[16];
    EGLint size = 0;
    if (!list_has(extensions, "EGL_EXT_device_persistent_id") ||
        !query_binary(device, EGL_DEVICE_UUID_EXT, sizeof bytes, bytes, &size))
        return;
    char *end = stpcpy(info->uuid, cuda ? "GPU-" : "");
    for (int i = 0; i < size; i++)
        end += sprintf(end, "%s%02x", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", bytes[i]);
}

bool device_list(struct device_info devices[DEVICE_MAX_COUNT], int *count, struct error *error)
{
    EGLDeviceEXT handles[DEVICE_MAX_COUNT];
    *count = query_devices(handles);
    for (int i = 0; i < *count; i++) {
        devices[i] = (struct device_info){.index = i};
        describe(handles[i], &devices[i]);
    }
    if (*count == 0 &&
        list_has(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), "EGL_MESA_platform_surfaceless"))
        devices[(*count)++] = (struct device_info){.software = true};
    return *count > 0 || error_set(error, STATUS_DEVICE,
                                   "no EGL driver was found; install the GPU's own, or Mesa's "
                                   "(libegl-mesa0 and libgl1-mesa-dri) to render on the CPU");
}

static bool start_context(struct device *device, int index, struct error *error)
{
    EGLDeviceEXT handles[DEVICE_MAX_COUNT];
    device->display = index < query_devices(handles)
                          ? eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, handles[index], NULL)
                          : eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(device->display, NULL, NULL))
        return error_set(error, STATUS_DEVICE, "device %d would not start (EGL error 0x%x)", index,
                         eglGetError());

    // Unless it is asked to report a reset, a driver may carry on with empty buffers.
    bool robust = list_has(eglQueryString(device->display, EGL_EXTENSIONS),
                           "EGL_EXT_create_context_robustness");
    EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                           3,
                           EGL_CONTEXT_MINOR_VERSION,
                           1,
                           robust ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT : EGL_NONE,
                           EGL_LOSE_CONTEXT_ON_RESET_EXT,
                           EGL_NONE};
    eglBindAPI(EGL_OPENGL_ES_API);
    device->context =
        eglCreateContext(device->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!device->context ||
        !eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, device->context))
        return error_set(error, STATUS_DEVICE,
                         "device %d gave no OpenGL ES 3.1 context (EGL error 0x%x)", index,
                         eglGetError());
    return true;
}

bool device_has_extension(const char *name)
{
    return list_has((const char *)glGetString(GL_EXTENSIONS), name);
}

static void (*extension_function(const char *extension, const char *name))(void)
{
    return device_has_extension(extension) ? eglGetProcAddress(name) : NULL;
}

static void learn_abilities(struct device *device)
{
    GLint64 block_limit = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_limit);
    device->block_limit = block_limit > 0 && block_limit < 1 << 30 ? block_limit : 1 << 30;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device->texture_limit);
    device->merges_atomics = strstr((const char *)glGetString(GL_VENDOR), "NVIDIA") != NULL;
    device->has_windows = windows_create(device);

    if (device_has_extension("GL_EXT_gpu_shader5"))
        device->precise_extension = "GL_EXT_gpu_shader5";
    else if (device_has_extension("GL_OES_gpu_shader5"))
        device->precise_extension = "GL_OES_gpu_shader5";
    device->buffer_storage = (PFNGLBUFFERSTORAGEEXTPROC)extension_function("GL_EXT_buffer_storage",
                                                                           "glBufferStorageEXT");
    device->query_counter = (PFNGLQUERYCOUNTEREXTPROC)extension_function(
        "GL_EXT_disjoint_timer_query", "glQueryCounterEXT");
    device->query_result = (PFNGLGETQUERYOBJECTUI64VEXTPROC)extension_function(
        "GL_EXT_disjoint_timer_query", "glGetQueryObjectui64vEXT");
    device->reset_status = (PFNGLGETGRAPHICSRESETSTATUSEXTPROC)extension_function(
        "GL_KHR_robustness", "glGetGraphicsResetStatusKHR");
}

struct device *device_open(struct device_info *info, struct error *error)
{
    struct device *device = calloc(1, sizeof *device);
    if (!device) {
        error_out_of_memory(error);
        return NULL;
    }
    if (!start_context(device, info->index, error)) {
        device_close(device);
        return NULL;
    }
    snprintf(info->name, sizeof info->name, "%s", glGetString(GL_RENDERER));
    snprintf(info->driver, sizeof info->driver, "%s", glGetString(GL_VERSION));
    device->software = info->software =
        strstr(info->name, "llvmpipe") || strstr(info->name, "softpipe") || info->software;
    learn_abilities(device);
    return device;
}

void device_close(struct device *device)
{
    if (!device)
        return;
    programs_destroy(device);
    if (device->context) {
        eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(device->display, device->context);
    }
    eglTerminate(device->display);
    free(device);
}

size_t device_spare_memory(const struct device *device)
{
    enum { GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX = 0x9049 };
    GLint kibibytes = 0;
    // NVIDIA's driver answers, though it doesn't list the extension in OpenGL ES.
    if (!device->software)
        glGetIntegerv(GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, &kibibytes);
    return !device->software && glGetError() == GL_NO_ERROR && kibibytes > 0
               ? (size_t)kibibytes * 512
               : (size_t)1 << 30;
}

bool device_is_well(struct device *device, struct error *error)
{
    GLenum code = glGetError();
    if (code == GL_CONTEXT_LOST || (device->reset_status && device->reset_status() != GL_NO_ERROR))
        return error_set(error, STATUS_DEVICE, "the device was reset, and its context was lost");
    if (code == GL_OUT_OF_MEMORY)
        return error_set(error, STATUS_DEVICE,
                         "the device ran out of memory; try a lower resolution or a coarser grid, "
                         "or stop other jobs on it");
    return code == GL_NO_ERROR ||
           error_set(error, STATUS_DEVICE, "the device failed with OpenGL error 0x%x", code);
}
