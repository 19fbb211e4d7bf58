"""What a shader may do with floats, if every device is to give the same bits.

The tree has true types and expanded macros, and says which operations are precise. It has lost
constant expressions and how variables were declared, so those are read from the text.
"""
import re
from collections.abc import Iterator
from typing import Literal

from tree import Node

ARITHMETIC = re.compile(
    r"add|subtract|component-wise multiply|vector-scale|(Pre|Post)-(In|De)crement"
    r"|(add|subtract|multiply|vector scale) second child into first child")
ASSIGNMENT = re.compile(r".* second child (in)?to first child|(Pre|Post)-(In|De)crement")

# Everything else that may take or give a float: moves, selects, comparisons and conversions.
EXACT = re.compile(
    r"'.*'|move second child to first child|(.*: )?(in)?direct index( for structure)?"
    r"|vector swizzle|Construct .*|Convert .*|Function .*|Branch: .*|Sequence|Comma"
    r"|Linker Objects|Test condition and select|(true|false) case|Loop .*"
    r"|Compare .*|Equal|NotEqual|Negate value|Absolute value|Floor|min|max|clamp"
    r"|floatBitsTo(Int|Uint)|u?intBitsToFloat|textureFetch(Offset)?|array length")

INEXACT_CALL = re.compile(
    r"\b(a?(?:sin|cos|tan)h?|radians|degrees|pow|exp2?|log2?|(?:inverse)?sqrt|round(?:Even)?|ceil"
    r"|trunc|fract|sign|modf?|(?:smooth)?step|fma|frexp|ldexp|length|distance|dot|cross|normalize"
    r"|faceforward|reflect|refract|(?:un)?pack(?:Half|[SU]norm)\dx\d+)\s*\(")
LITERAL = r"(?:\d+\.\d*|\.\d+|\d+(?=[eE]))(?:[eE][-+]?\d+)?[fF]?"
DECLARATION = re.compile(
    r"((?:\b(?:precise|const|uniform|shared|in|out|inout|highp)\s+)*)"
    r"\b(?:float|vec[234])(?:\[\w*\])?\s+(\w+)\s*[=;,)\[]")

DIVISION = "float division differs between devices; multiply by a reciprocal"
MIX = "mix() differs between devices; select with choose(), or blend with * and +"
# glslang counts it as precise if the call's result is. Mesa's compilers don't, and may fuse it.
ARGUMENT = "float arithmetic in an argument isn't precise; assign it to a precise variable first"

Place = Literal["loose", "assigned", "argument"]  # of an expression


def inexact(name: str) -> str:
    if name.startswith("texture"):
        return f"{name}() filters, which differs between devices; use texelFetch()"
    return f"{name}() differs between devices; use or write an exact replacement"


def judge(node: Node, place: Place) -> str | None:
    if " matrix of " in node.type:
        return "matrix products differ between devices; use vectors"
    if not any(part.is_a("float") for part in [node, *node.children]):
        return None
    if node.is_a("float") and re.search(r"\b(lowp|mediump)\b", node.type):
        return "a float that isn't highp; samplers are lowp unless declared otherwise"
    if ARITHMETIC.fullmatch(node.label):
        if place == "argument":
            return ARGUMENT
        if place == "assigned" and "noContraction" in node.type:
            return None
        return "float arithmetic must be assigned to a precise variable"
    if node.label.startswith("divide"):
        return DIVISION
    if node.label == "mix":
        weight = node.children[2]
        constant_choice = weight.label == "Constant:" and weight.children[0].label[0] in "tf"
        return None if weight.is_a("bool") or constant_choice else MIX
    if EXACT.fullmatch(node.label) or " matrix of " in "".join(c.type for c in node.children):
        return None
    return inexact({"dot-product": "dot"}.get(node.label, node.label))


def tree_faults(node: Node, place: Place = "loose") -> Iterator[tuple[Node, str]]:
    if ASSIGNMENT.fullmatch(node.label):
        place = "assigned"
    elif node.label.startswith("Function Call"):
        place = "argument"
    if fault := judge(node, place):
        yield node, fault
    for child in node.children:
        yield from tree_faults(child, place)


def blank(pattern: str, text: str) -> str:
    """Replaces each match with spaces, so that every place stays where it was."""
    return re.sub(pattern, lambda match: re.sub(r"\S", " ", match[0]), text, flags=re.DOTALL)


def float_constants(text: str) -> set[str]:
    return {*re.findall(r"\bconst\s+(?:highp\s+)?(?:float|vec[234])\s+(\w+)", text),
            *re.findall(rf"#\s*define\s+(\w+)\s+[-(]*{LITERAL}", text)}


def undeclared_precise(text: str) -> Iterator[tuple[int, str]]:
    members = r"\b((struct|uniform|buffer)\s+\w+|BLOCK\(\w+\))\s*\{.*?\}|\btypedef[^\n]*"
    text = blank(members, text)
    for match in DECLARATION.finditer(text):
        qualifiers = set(match[1].split())
        before = text[:match.start()].rstrip()
        parameter = before.endswith(("(", ",")) and not re.search(r"\bfor\s*\($", before)
        written = qualifiers & {"out", "inout"} or not parameter
        if written and not qualifiers & {"precise", "const", "uniform", "shared", "in"}:
            yield match.start(2), f'"{match[2]}" must be declared precise'


def text_faults(text: str, constants: set[str]) -> Iterator[tuple[int, str]]:
    """Faults by their offset, in text with no comments. `constants` are the names of floats."""
    text = blank(r"#\s*define\s+choose\(.*?\n|#\s*include.*?\n", text)
    for match in INEXACT_CALL.finditer(text):
        if text[match.start() - 1] != ".":  # an array's length()
            yield match.start(), inexact(match[1])
    for match in re.finditer(r"\bmix\s*\(", text):
        yield match.start(), MIX
    for match in re.finditer(r"\bmat[234]", text):
        yield match.start(), "matrix products differ between devices; use vectors"
    known = "|".join([LITERAL, *constants])
    for match in re.finditer(rf"(?<![\w.])(?:{known})\s*/|/\s*-?(?:(?:{known})(?![\w.])|float\()",
                             text):
        yield match.start(), DIVISION
    yield from undeclared_precise(text)
