"""Shader files, put together as gles/device/shader_text.c does it."""
import re
from dataclasses import dataclass
from pathlib import Path

from rules import blank

PRELUDE = """#version 310 es
#extension GL_EXT_gpu_shader5 : require
#extension GL_EXT_texture_buffer : require
precision highp float;
precision highp int;
"""
ALWAYS_INCLUDED = "layout.h"
STAGES = {".comp", ".vert", ".frag"}
INCLUDE = re.compile(r'#include (?:"(.*)"|SYSTEM)')
Features = dict[str, int]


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


def system_files(sources: Sources) -> list[str]:
    return [name for name, source in sources.items()
            if re.search(r"^particle particle_at\(", source.text, re.MULTILINE)]


def included(sources: Sources, line: str, features: Features) -> str | None:
    match = INCLUDE.fullmatch(line)
    return (match[1] or system_files(sources)[features["SYSTEM"]]) if match else None


def rows(sources: Sources, table: str, macro: str) -> list[list[str]]:
    return [re.split(r",\s*", row) for row in re.findall(rf"\b{macro}\((.*?)\)",
                                                         sources[table].text, re.DOTALL)]


def fixed_macros(sources: Sources) -> dict[str, str]:
    """The enums, and the features that are vectors, which no #if can test."""
    return ({name: str(number) for row in rows(sources, "choices.def", "CHOICE")
             for number, name in enumerate(row[1:])}
            | {name.upper(): "ivec4(0)" for name, in rows(sources, "features.def", "FEATURES")})


def expand(sources: Sources, name: str, features: Features) -> str:
    """A file and what it includes, each behind a guard. Other names are C's own includes."""
    source = sources[name]
    lines = [f"#ifndef FILE_{source.number}", f"#define FILE_{source.number}",
             f"#line 1 {source.number}"]
    for number, line in enumerate(source.text.splitlines(), 1):
        if (part := included(sources, line, features)) and "/" not in part:
            lines += [expand(sources, part, features), f"#line {number + 1} {source.number}"]
        else:
            lines.append("" if part else line)
    return "\n".join([*lines, "#endif"])


def assemble(sources: Sources, name: str, features: Features) -> str:
    defines = [f"#define {macro} {value}"
               for macro, value in [*fixed_macros(sources).items(), *features.items()]]
    return PRELUDE + "\n".join([*defines, *(expand(sources, part, features)
                                            for part in [ALWAYS_INCLUDED, name]), ""])
