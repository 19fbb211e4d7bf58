"""The typed syntax tree that `glslangValidator -i` prints."""
import re
from dataclasses import dataclass, field

NODE = re.compile(r"(?P<file>\d+):(?P<line>\d+|\?)(?P<indent> +)(?P<label>.*?)"
                  r"(?: \((?P<type>(?: |layout\().*)\))? *")


@dataclass
class Node:
    label: str  # an operation, or a variable's name in quotes
    type: str   # with its qualifiers; empty for a statement or a constant
    file: int
    line: int
    children: list["Node"] = field(default_factory=list)

    def is_a(self, scalar: str) -> bool:
        """Whether it is that scalar, or a vector, matrix or array of them."""
        return re.sub(r", operation at \w+$", "", self.type).endswith(f" {scalar}")


def parse_tree(printed: str) -> Node:
    root = Node("", "", 0, 0)
    path = [(-1, root)]
    for text in printed.splitlines():
        match = NODE.fullmatch(text)
        if not match:
            continue
        # The indentation follows the place, and "?" has a space of its own.
        unplaced = match["line"] == "?"
        depth = len(match["indent"]) - unplaced
        while path[-1][0] >= depth:
            path.pop()
        parent = path[-1][1]
        place = (parent.file, parent.line) if unplaced else (int(match["file"]), int(match["line"]))
        node = Node(match["label"], match["type"] or "", *place)
        parent.children.append(node)
        path.append((depth, node))
    return root
