"""Each of the shader lint's rules can fail, and exact code passes. `make lint` runs it for real."""
import re
import shutil
import subprocess
import sys

import pytest

from support import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslang-tools")

TABLES = {"features.def": "FEATURE(kind, 3)\nFEATURE(fancy, 1)\n",
          "choices.def": "CHOICE(kind, KIND_A, KIND_B,\n KIND_C, KIND_LAST)\n",
          "layout.h": "#define BOTH (FANCY != 0 && KIND == KIND_LAST)\n"}

HEAD = """layout(local_size_x = 1) in;
#define choose(condition, a, b) mix(b, a, condition)
#define SQUARE(v) ((v) * (v))
#define THIRD 0.333
const float HALF = 0.5;
uniform float u; uniform vec3 w; uniform int n;
uniform highp sampler2D picture; uniform sampler2D coarse;
struct pair { float a; vec2 b; };
layout(std430, binding = 0) buffer storage { float stored[]; };
void take(float value) {}
float same(float value) { return value; }
"""

# Each is one line of a shader, with a word from the fault that it must get.
FAULTY = {
    "float f() { precise float y = u / w.x; return y; }": "division",
    "float f() { precise float y = u; y /= w.x; return y; }": "division",
    "vec3 f(pair p) { precise vec3 y = w / p.a; return y; }": "division",
    "float f() { precise float y = u * (2.0 / 3.0); return y; }": "division",
    "float f() { precise float y = u * (HALF / THIRD); return y; }": "division",
    "float f() { return sqrt(u); }": "sqrt()",
    "float f() { return sin(1.0); }": "sin()",
    "float f() { return dot(w, w); }": "dot()",
    "float f() { return fma(u, u, u); }": "fma()",
    "float f() { return pow(u, 2.0); }": "pow()",
    "uint f() { return packUnorm4x8(vec4(u)); }": "packUnorm4x8()",
    "bool f() { return isnan(u); }": "isnan()",
    "float f() { return mix(u, w.x, w.y); }": "mix()",
    "float f() { return mix(u, w.x, n > 0); }": "mix()",
    "float f() { return choose(u, w.x, w.y); }": "mix()",
    "vec3 f() { precise vec3 y = mat3(u) * w; return y; }": "matrix",
    "vec3 f() { return outerProduct(w, w)[0]; }": "matrix",
    "vec4 f() { return textureLod(picture, w.xy, 0.0); }": "texelFetch",
    "vec4 f() { return texelFetch(coarse, ivec2(n), 0); }": "highp",
    "float f() { return u * 2.0; }": "assigned to a precise",
    "float f() { return SQUARE(u); }": "assigned to a precise",
    "bool f() { if (u + w.x > 1.0) return true; return false; }": "assigned to a precise",
    "void f() { take(u - 1.0); }": "in an argument",
    "float f() { precise float y = same(u - w.x * w.y); return y; }": "in an argument",
    "float f() { precise float y = same(min(u * u, 1.0)); return y; }": "in an argument",
    "void f() { stored[0] += u; }": "assigned to a precise",
    "int f() { int y = int(u * 3.0); return y; }": "assigned to a precise",
    "pair f() { pair p; p.b = w.xy * u; return p; }": "assigned to a precise",
    "float f() { float t = u * u; precise float y = t + u; return y; }": "declared precise",
    "void f(out vec2 y) { y = w.xy; }": "declared precise",
    "void f() { for (float t = 0.0; t < u; t = u) {} }": "declared precise",
    "vec4 everywhere;": "declared precise",
}

EXACT = """
// sqrt(u) / 2.0 in a comment
precise float total;
float exact(in float x, vec2 v, precise out vec3 result)
{
    precise pair p = pair(-x * HALF + abs(u), floor(v) - 1.0);
    p.b.x *= clamp(min(x, u), 0.0, 1.0);
    int share = n / 2 + stored.length() % 3;
    precise uint cell = uint(max(p.a, 0.0) * 4.0) / 2u;
    result = choose(lessThan(w, vec3(x)), w * x, texelFetch(picture, ivec2(share), 0).rgb);
    total += x > u ? uintBitsToFloat(floatBitsToUint(x) >> cell) : choose(true, u, p.b.x);
    return total;
}
"""


def lint(folder, files):
    """The faults, as (file name, line, message)."""
    for name, text in (TABLES | files).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    result = subprocess.run([sys.executable, ROOT / "tools/shaders/lint.py", folder], text=True,
                            capture_output=True)
    faults = re.findall(r"([\w.]+):(\d+): (.*)", result.stdout)
    assert result.returncode == bool(faults), result.stderr
    return [(name, int(line), message) for name, line, message in faults]


def shader(body):
    return f"{HEAD}{body}\nvoid main() {{}}\n"


def test_exact_code_passes(tmp_path):
    assert lint(tmp_path, {"a.comp": shader(EXACT)}) == []


def test_each_rule_fails_on_its_own_line(tmp_path):
    lines = [line.replace(" f(", f" f{index}(") for index, line in enumerate(FAULTY)]
    faults = lint(tmp_path, {"a.comp": shader('#include "part.glsl"'),
                             "sub/part.glsl": "\n".join(lines)})
    assert {name for name, _, _ in faults} == {"part.glsl"}
    missed = [line for number, (line, word) in enumerate(FAULTY.items(), 1)
              if not any(at == number and word in message for _, at, message in faults)]
    assert missed == []


def test_every_branch_is_checked(tmp_path):
    branches = ["#if KIND == 1", "#elif BOTH", "#elif !FANCY", "#else"]
    text = "".join(f"{branch}\nfloat f() {{ return u * u; }}\n" for branch in branches) + "#endif"
    faults = lint(tmp_path, {"a.comp": shader('#include "b.glsl"'), "b.glsl": text})
    assert [line for _, line, _ in faults] == [2, 4, 6, 8]


def test_what_cannot_be_checked_is_a_fault(tmp_path):
    text = "#if KIND == 9\n#endif\n#if BOTH\nfloat f() { return undeclared; }\n#endif"
    faults = lint(tmp_path, {"a.comp": shader('#include "b.glsl"'), "b.glsl": text, "c.glsl": ""})
    assert [fault[:2] for fault in faults] == [("b.glsl", 1), ("b.glsl", 4), ("c.glsl", 1)]
    assert "KIND=3 FANCY=1" in faults[1][2]


def test_the_raster_path_must_compile_but_need_not_be_exact(tmp_path):
    text = "in vec4 v;\nvoid main() { float s = sqrt(v.x); gl_Position = v / s; }"
    assert lint(tmp_path, {"raster/a.vert": text}) == []
    assert len(lint(tmp_path, {"raster/a.vert": text.replace("v / s", "s")})) == 1
