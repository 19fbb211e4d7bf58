"""Shader files, put together as gles/device/program.c does it."""
import re
from dataclasses import dataclass
from pathlib import Path

from rules import blank

PRELUDE = """#version 310 es
#extension GL_EXT_gpu_shader5 : require
precision highp float;
precision highp int;
"""
ALWAYS_INCLUDED = ["layout.h", "features.glsl"]
STAGES = {".comp", ".vert", ".frag"}
INCLUDE = re.compile(r'#include "(.*)"')


@dataclass(frozen=True)
class Source:
    number: int  # in #line, and so in the compiler's messages
    path: Path
    text: str    # with its comments blanked

    @property
    def must_be_exact(self) -> bool:
        return self.path.parent.name != "raster"


Sources = dict[str, Source]  # by base name


def read_sources(folder: Path) -> Sources:
    paths = sorted(path for path in folder.rglob("*.*") if path.is_file())
    return {path.name: Source(number, path, blank(r"//[^\n]*|/\*.*?\*/", path.read_text()))
            for number, path in enumerate(paths, 1)}


def expand(sources: Sources, name: str) -> str:
    """A file and what it includes, each behind a guard."""
    source = sources[name]
    lines = [f"#ifndef FILE_{source.number}", f"#define FILE_{source.number}",
             f"#line 1 {source.number}"]
    for number, line in enumerate(source.text.splitlines(), 1):
        if included := INCLUDE.fullmatch(line):
            lines += [expand(sources, included[1]), f"#line {number + 1} {source.number}"]
        else:
            lines.append(line)
    return "\n".join([*lines, "#endif"])


def assemble(sources: Sources, name: str, features: dict[str, int]) -> str:
    defines = [f"#define {feature} {value}" for feature, value in features.items()]
    return PRELUDE + "\n".join([*defines, *(expand(sources, part)
                                            for part in [*ALWAYS_INCLUDED, name]), ""])
