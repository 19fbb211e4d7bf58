"""Usage: lint.py FOLDER

Compiles every shader with glslangValidator, in enough variants to reach each branch of each #if,
and checks that all but those in raster/ keep the rules of exact arithmetic.
"""
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from rules import float_constants, text_faults, tree_faults
from sources import STAGES, Features, Source, Sources, assemble, read_sources
from tree import parse_tree
from variants import Preprocessor, choose_variants

Fault = tuple[Path, int, str]


def written_faults(sources: Sources) -> Iterator[Fault]:
    constants = float_constants("\n".join(source.text for source in sources.values()))
    for source in sources.values():
        for offset, message in text_faults(source.text, constants) if source.must_be_exact else ():
            yield source.path, source.text.count("\n", 0, offset) + 1, message


def compiled_faults(sources: Sources, shader: Source, features: Features) -> Iterator[Fault]:
    result = subprocess.run(
        ["glslangValidator", "--stdin", "-S", shader.path.suffix[1:], "-i", "--keep-uncalled"],
        input=assemble(sources, shader.path.name, features), capture_output=True, text=True)
    numbered = {source.number: source for source in sources.values()}
    if result.returncode:
        first = re.search(r"ERROR: (?:(\d+):(\d+): )?(.*)", result.stdout)
        file, line, message = first.groups("0") if first else ("0", "0", result.stderr)
        setting = " ".join(f"{name}={value}" for name, value in features.items() if value)
        yield (numbered.get(int(file), shader).path, int(line),
               f"{message.strip()} (in {shader.path.name}, with {setting or 'no features'})")
    elif shader.must_be_exact:
        for node, message in tree_faults(parse_tree(result.stdout)):
            yield numbered.get(node.file, shader).path, node.line, message


def main(folder: Path) -> bool:
    sources = read_sources(folder)
    faults = set(written_faults(sources))
    tables = {"choices.def", "choices.h", "features.def"}  # which C reads
    unreached = Preprocessor(sources).all_branches() | {(name, 0, True) for name in sources
                                                        if name not in tables}
    variant_count = 0
    for shader in [source for source in sources.values() if source.path.suffix in STAGES]:
        for features, branches in choose_variants(sources, shader.path.name):
            faults.update(compiled_faults(sources, shader, features))
            unreached -= branches
            variant_count += 1
    for name, line, way in unreached:
        message = (f"no setting of the features makes this {'true' if way else 'false'}" if line
                   else "no shader includes this file")
        faults.add((sources[name].path, line or 1, message))

    for path, line, message in sorted(faults):
        print(f"{path}:{line}: {message}")
    print(f"{len(sources)} files, {variant_count} variants, {len(faults)} faults", file=sys.stderr)
    return not faults


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
