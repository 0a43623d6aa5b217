"""Fails if an import in `src` points up a layer, or if files import each other, directly or in a circle.

A name counts for the file that defines it, so a `mod.rs` that only lists and re-exports is no part of a circle.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
# A folder may import from those of a later group.
LAYERS = [group.split(",") for group in "cli arena http contest clubs referee archive table,store games formats".split()]
DEPTH = {folder: depth for depth, group in enumerate(LAYERS) for folder in group}

Name = tuple[str, ...]


def module_of(file: Path) -> Name:
    parts = file.relative_to(SOURCE).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def expand(tree: str) -> Iterator[Name]:
    """Yields `a::b` and `a::c` for `a::{b, c}`."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        members = ",".join(group[1] + member.strip() for member in group[2].split(",") if member.strip())
        tree = tree[: group.start()] + members + tree[group.end() :]
    for path in tree.split(","):
        yield tuple(part for part in path.split(" as ")[0].strip().split("::") if part != "self")


def absolute(module: Name, path: Name) -> Name:
    if path[0] == "crate":
        return path[1:]
    while path and path[0] == "super":
        module, path = module[:-1], path[1:]
    return module + path


FILES = {module_of(file): file for file in SOURCE.rglob("*.rs") if not re.search(r"tests|testing", str(file.relative_to(SOURCE)))}
imports: dict[Name, list[Name]] = {}
exports: dict[Name, Name] = {}
for module, file in FILES.items():
    code = re.sub(r"//.*|\(in [\w:]+\)", "", file.read_text()).split("#[cfg(test)]\nmod tests {")[0]
    statement = re.compile(r"^(pub\S* )?use ([^;]+);", re.MULTILINE)
    children = re.findall(r"\bmod (\w+);", code)
    rest = statement.sub("", code)
    imports[module] = [
        absolute(module, tuple(path.split("::")))
        for path in re.findall(rf"(?<![\w:])(?:{'|'.join(['crate', 'super', *children])})(?:::\w+)+", rest)
    ]
    for is_public, tree in statement.findall(code):
        for path in expand(tree):
            if path[0] not in ("crate", "super", *children):
                continue
            exports[(*module, path[-1])] = absolute(module, path)
            if not is_public or re.search(rf"(?<!mod )\b{path[-1]}\b", rest):
                imports[module].append(absolute(module, path))


def home_of(name: Name) -> Name:
    """The module that defines `name`."""
    length = max(length for length in range(len(name) + 1) if name[:length] in FILES)
    origin = exports.get(name[: length + 1]) if length < len(name) else None
    return name[:length] if origin is None else home_of(origin + name[length + 1 :])


graph = {module: {home_of(name) for name in names} - {module} for module, names in imports.items()}
faults = [
    f"{'::'.join(module)} imports {'::'.join(used)}, which is not in a layer below it"
    for module, uses in graph.items()
    for used in uses
    if module and used and module[0] in DEPTH and module[0] != used[0] and DEPTH.get(used[0], 0) <= DEPTH[module[0]]
]
while True:
    try:
        TopologicalSorter(graph).prepare()
        break
    except CycleError as error:
        circle = error.args[1][::-1]
        faults.append("a circle of imports: " + " -> ".join("::".join(module) for module in circle))
        graph[circle[0]].remove(circle[1])
sys.exit("\n".join(faults) or None)
