"""tools/layers passes a tree whose includes run downward, and names each kind of fault."""
import subprocess

import pytest

from support import ROOT

GOOD = {
    "cli/main.c": ["cli/command/manual/man.h"],
    "cli/command/manual/man.h": ["cli/preset/keys.h", "gles/renderer.h"],
    "cli/preset/keys.h": ["cli/morph/match.h"],
    "cli/morph/match.h": ["cli/output/png.h"],
    "cli/output/png.h": ["stdio.h"],
    "gles/renderer.h": ["gles/scene/layer_types.h"],
    "gles/renderer.c": ["gles/renderer.h", "gles/film/film.h"],
    "gles/film/film.h": ["gles/device/context.h"],
    "gles/device/context.h": ["GLES3/gl32.h"],
    "gles/scene/layer_types.h": [],
    "gles/base/maths.c": ["shaders/layout.h"],
    "shaders/layout.h": ["gles/scene/layer_types.h"],
    "shaders/film/film.glsl": [],
}


def layers(folder, tree):
    for name, headers in tree.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(f'#include "{header}"\n' for header in headers))
    result = subprocess.run([ROOT / "tools" / "layers", folder], capture_output=True, text=True)
    assert not result.stderr
    return result.returncode, result.stdout


def test_a_good_tree_passes_and_an_empty_one_does_not(tmp_path):
    assert layers(tmp_path, {})[0] == 1
    assert layers(tmp_path, GOOD) == (0, "")


@pytest.mark.parametrize("name, headers, fault", [
    ("cli/base/x.c", ["cli/output/png.h"], "cli/base/x.c:1: includes cli/output/png.h"),
    ("cli/base/x.c", ["../output/png.h"], "cli/output is above cli/base"),
    ("gles/x.c", ["cli/output/png.h"], "cli/output is above gles"),
    ("gles/draw/x.c", ["gles/film/film.h"], "gles/film is above gles/draw"),
    ("cli/output/x.c", ["cli/preset/keys.h"], "a circle: "),
    ("cli/job/x.c", ["gles/film/film.h"], "through gles/film/film.h, gles/device/context.h, GLES3"),
    ("gles/scene/x.c", ["EGL/egl.h"], "gles/scene/x.c:1: sees OpenGL"),
    ("gles/base/x.c", ["GLES3/gl32.h"], "gles/base/x.c:1: sees OpenGL"),
    ("cli/job/maths.c", [], "cli/job/maths.c and gles/base/maths.c share a name"),
    ("shaders/film.glsl", [], "share a name"),
    ("cli/extra/x.c", [], "cli/extra has no row"),
])
def test_a_fault_is_named(tmp_path, name, headers, fault):
    status, printed = layers(tmp_path, GOOD | {name: headers})
    assert (status, printed.count("\n")) == (1, 1) and fault in printed
