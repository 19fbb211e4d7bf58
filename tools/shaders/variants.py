"""Chooses a few settings of the features that together reach every branch of every #if."""
import random
import re
from collections.abc import Iterator

from sources import ALWAYS_INCLUDED, Features, Sources, fixed_macros, included, rows, system_files

DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+)[ \t]*(.*?)[ \t]*$", re.MULTILINE)
TRIES = 300

# The particle code reads vertex attributes under RASTER, which a compute shader doesn't have.
# Nor can a vertex shader read a stepped emitter's buffer.
FIXED = {"draw.comp": {"RASTER": 0}, "dump.comp": {"RASTER": 0}, "step.comp": {"STEPPING": 1},
         "deposit.comp": {"RASTER": 0}, "link_ends.comp": {"RASTER": 0},
         "mark.comp": {"RASTER": 0, "BLEND": 1},
         "particle.vert": {"RASTER": 1, "STEPPED": 0, "LAMPS": 0}}

Branch = tuple[str, int, bool]  # a file, the line of an #if or #elif, and which way it goes


def feature_values(sources: Sources) -> dict[str, range]:
    return ({name.upper(): range(int(most) + 1)
             for name, most in rows(sources, "features.def", "FEATURE")}
            | {"SYSTEM": range(len(system_files(sources)) or 1)})


def directives(text: str) -> Iterator[tuple[int, str, str]]:
    for match in DIRECTIVE.finditer(text):
        yield text.count("\n", 0, match.start()) + 1, match[1], match[2]


def substitute(expression: str, macros: dict[str, str]) -> str:
    expression = re.sub(r"\bdefined\W+(\w+)\)?", lambda name: str(int(name[1] in macros)),
                        expression)
    return re.sub(r"\b[A-Za-z_]\w*", lambda name: substitute(macros.get(name[0], "0"), macros),
                  expression)


def holds(condition: str, macros: dict[str, str]) -> bool:
    """The expression has only numbers and operators by the time that Python sees it."""
    python = substitute(condition, macros).replace("&&", " and ").replace("||", " or ")
    return bool(eval(re.sub(r"!(?!=)", " not ", python).strip(), {"__builtins__": {}}))


class Preprocessor:
    """Follows the directives alone, which is far quicker than asking the compiler."""

    def __init__(self, sources: Sources) -> None:
        self.sources, self.fixed = sources, fixed_macros(sources) | {"GL_ES": "1"}
        self.files = {name: list(directives(source.text)) for name, source in sources.items()}

    def all_branches(self) -> set[Branch]:
        return {(name, line, way) for name, found in self.files.items() for line, word, _ in found
                if word in ("if", "elif") for way in (True, False)}

    def branches(self, name: str, features: Features) -> set[Branch]:
        self.features = features
        self.macros = self.fixed | {key: str(value) for key, value in features.items()}
        self.taken: set[Branch] = set()
        self.seen: set[str] = set()
        for part in [ALWAYS_INCLUDED, name]:
            self.follow(part)
        return self.taken

    def follow(self, name: str) -> None:
        if name in self.seen:
            return
        self.seen.add(name)
        self.taken.add((name, 0, True))
        states: list[str] = []  # for each open #if: "in" a branch, "before" it or "past" it
        for line, word, rest in self.files[name]:
            if word.startswith("if"):
                states.append("before" if set(states) <= {"in"} else "past")
            if word == "endif":
                states.pop()
            elif word.startswith(("if", "el")):
                states[-1] = self.step(states[-1], name, line, word, rest)
            elif set(states) <= {"in"}:
                self.obey(word, rest)

    def step(self, state: str, name: str, line: int, word: str, rest: str) -> str:
        if state != "before":
            return "past"
        if word in ("if", "elif"):
            way = holds(rest, self.macros)
            self.taken.add((name, line, way))
        else:
            way = word == "else" or (rest in self.macros) == (word == "ifdef")
        return "in" if way else "before"

    def obey(self, word: str, rest: str) -> None:
        if part := included(self.sources, f"#{word} {rest}", self.features):
            self.follow(part)
        elif word == "define":
            macro, _, value = rest.partition(" ")
            self.macros[macro] = value


def choose_variants(sources: Sources, name: str) -> list[tuple[Features, set[Branch]]]:
    """A greedy cover, from seeded random settings, with the branches that each one takes."""
    preprocessor, values = Preprocessor(sources), feature_values(sources)
    generator = random.Random(name)
    settings = [{feature: generator.choice(span) for feature, span in values.items()}
                | FIXED.get(name, {}) for _ in range(TRIES)]
    tried = [(features, preprocessor.branches(name, features)) for features in settings]
    left = set().union(*(branches for _, branches in tried))
    chosen = []
    while left:
        chosen.append(max(tried, key=lambda variant: len(variant[1] & left)))
        left -= chosen[-1][1]
    return chosen
