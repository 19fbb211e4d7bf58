"""Runs GLSL expressions on the first EGL device, with none of the renderer in between."""
import ctypes
from ctypes import byref, c_char_p, c_int, c_ssize_t, c_void_p

import numpy as np

EGL_PLATFORM_DEVICE, EGL_OPENGL_ES_API, EGL_CONTEXT_MAJOR_VERSION, EGL_NONE = (
    0x313F, 0x30A0, 0x3098, 0x3038)
GL_COMPUTE_SHADER, GL_LINK_STATUS, GL_SHADER_STORAGE_BUFFER, GL_STREAM_READ = (
    0x91B9, 0x8B82, 0x90D2, 0x88E1)
GL_BUFFER_UPDATE_BARRIER_BIT, GL_MAP_READ_BIT = 0x200, 1
GROUP = 64

SHADER = """#version 310 es
#extension GL_EXT_gpu_shader5 : enable
#ifndef GL_EXT_gpu_shader5
#define precise
#endif
{library}
layout(local_size_x = {group}) in;
layout(std430, binding = 0) buffer Rows {{ vec4 rows[]; }};
layout(location = 0) uniform int chosen;
void main()
{{
    uint at = 3u * gl_GlobalInvocationID.x;
    vec4 a = rows[at], b = rows[at + 1u], c = rows[at + 2u];
{branches}
}}
"""


class Computer:
    """Each expression is of the vec4s a, b and c, and gives a float or a vec4."""

    def __init__(self, library, expressions):
        self.egl, self.gl = ctypes.CDLL("libEGL.so.1"), ctypes.CDLL("libGLESv2.so.2")
        for function in (self.egl.eglGetProcAddress, self.egl.eglGetPlatformDisplay,
                         self.egl.eglCreateContext, self.gl.glMapBufferRange):
            function.restype = c_void_p
        self.open()
        self.expressions = list(expressions)
        branches = "\n".join(f"if (chosen == {index}) rows[at] = vec4({expression});"
                             for index, expression in enumerate(self.expressions))
        self.use(SHADER.format(library=library, group=GROUP, branches=branches))
        buffer = c_int()
        self.gl.glGenBuffers(1, byref(buffer))
        self.gl.glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer)

    def open(self):
        egl, devices, count = self.egl, (c_void_p * 64)(), c_int()
        query = ctypes.CFUNCTYPE(c_int, c_int, c_void_p, c_void_p)(
            egl.eglGetProcAddress(b"eglQueryDevicesEXT"))
        query(len(devices), devices, byref(count))
        displays = (c_void_p(egl.eglGetPlatformDisplay(EGL_PLATFORM_DEVICE, c_void_p(device), None))
                    for device in devices[:count.value])
        self.display = next(found for found in displays if egl.eglInitialize(found, None, None))
        egl.eglBindAPI(EGL_OPENGL_ES_API)
        attributes = (c_int * 3)(EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE)
        context = c_void_p(egl.eglCreateContext(self.display, None, None, attributes))
        assert egl.eglMakeCurrent(self.display, None, None, context)

    def use(self, source):
        program = self.gl.glCreateShaderProgramv(GL_COMPUTE_SHADER, 1,
                                                 byref(c_char_p(source.encode())))
        linked, log = c_int(), ctypes.create_string_buffer(4096)
        self.gl.glGetProgramiv(program, GL_LINK_STATUS, byref(linked))
        self.gl.glGetProgramInfoLog(program, len(log), None, log)
        assert linked, log.value.decode()
        self.gl.glUseProgram(program)

    def close(self):
        self.egl.eglMakeCurrent(self.display, None, None, None)
        self.egl.eglTerminate(self.display)

    def evaluate(self, expression, rows):
        """From float32 [row, a b c, xyzw], in whole groups, to [row, xyzw]."""
        gl, size = self.gl, c_ssize_t(rows.nbytes)
        gl.glBufferData(GL_SHADER_STORAGE_BUFFER, size, rows.tobytes(), GL_STREAM_READ)
        gl.glUniform1i(0, self.expressions.index(expression))
        gl.glDispatchCompute(len(rows) // GROUP, 1, 1)
        gl.glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT)
        memory = gl.glMapBufferRange(GL_SHADER_STORAGE_BUFFER, c_ssize_t(0), size, GL_MAP_READ_BIT)
        assert memory and not gl.glGetError()
        result = np.frombuffer(ctypes.string_at(memory, rows.nbytes), np.float32)
        gl.glUnmapBuffer(GL_SHADER_STORAGE_BUFFER)
        return result.reshape(rows.shape)[:, 0]
