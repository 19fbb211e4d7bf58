// Loaded with LD_PRELOAD, it lists the software device as a virtual machine's adapter is listed:
// as if it were a GPU. If REAL_GPU is set, a second device of that name follows it.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>

#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static char second_device; // its address is the handle
static bool second_is_open;

static EGLDeviceEXT software_device(void)
{
    EGLDeviceEXT devices[64];
    EGLint count = 0;
    ((PFNEGLQUERYDEVICESEXTPROC)REAL(eglGetProcAddress)("eglQueryDevicesEXT"))(64, devices, &count);
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)REAL(eglGetProcAddress)("eglQueryDeviceStringEXT");
    for (int i = 0; i < count; i++)
        if (strstr(query(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software"))
            return devices[i];
    abort();
}

static EGLBoolean list_devices(EGLint most, EGLDeviceEXT *devices, EGLint *count)
{
    (void)most;
    devices[0] = software_device();
    devices[1] = &second_device;
    *count = getenv("REAL_GPU") ? 2 : 1;
    return EGL_TRUE;
}

static const char *describe_device(EGLDeviceEXT device, EGLint name)
{
    (void)device, (void)name;
    return "";
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname)
{
    if (strcmp(procname, "eglQueryDevicesEXT") == 0)
        return (__eglMustCastToProperFunctionPointerType)list_devices;
    if (strcmp(procname, "eglQueryDeviceStringEXT") == 0)
        return (__eglMustCastToProperFunctionPointerType)describe_device;
    return REAL(eglGetProcAddress)(procname);
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
                                 const EGLAttrib *attrib_list)
{
    second_is_open = native_display == &second_device;
    return REAL(eglGetPlatformDisplay)(platform, software_device(), attrib_list);
}

const GLubyte *glGetString(GLenum name)
{
    return name == GL_RENDERER && second_is_open ? (const GLubyte *)getenv("REAL_GPU")
                                                 : REAL(glGetString)(name);
}
