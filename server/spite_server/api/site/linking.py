"""Joins the page's modules into a few scripts, since on a slow line every file costs a round trip.

Bundlers need Node, which a host does not have. This one only renames: each name that a module declares or imports at
its top level gets a `$` and is made unique, wherever it appears in that module. The modules can then share one scope.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_QUERY = Query(
    _JAVASCRIPT,
    """
    [(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @name
    [(string) (template_string)] @text
    (call_expression function: (identifier) @lazy (#eq? @lazy "lazy") arguments: (arguments . (string) @part))
    """,
)


class Module(NamedTuple):
    path: str
    source: bytes
    imports: dict[str, tuple[str, str]]
    """For each name, the module that it comes from and its name there."""
    declared: list[str]
    exported: list[str]
    keywords: list[Node]
    """Its imports, and each `export`, which the joined script does without."""
    names: list[Node]
    texts: set[str]
    """Its strings and templates, with their quotes."""
    parts: set[str]
    """What it loads with `lazy`."""


def read_module(path: str, source: bytes) -> Module:
    root = Parser(_JAVASCRIPT).parse(source).root_node
    if root.has_error:
        raise SyntaxError(f"{path} cannot be parsed")
    found = QueryCursor(_QUERY).captures(root)
    texts, parts = set(map(_text, found.get("text", []))), {_text(each)[1:-1] for each in found.get("part", [])}
    module = Module(path, source, {}, [], [], [], found.get("name", []), texts, parts)
    for statement in root.named_children:
        if statement.type == "import_statement":
            module.keywords.append(statement)
            module.imports.update(_imported_by(statement, path))
        elif statement.type == "export_statement":
            module.keywords.append(statement.children[0])
            module.exported.extend(_declared_by(_field(statement, "declaration", path), path))
        else:
            module.declared.extend(_declared_by(statement, path))
    module.declared.extend(module.exported)
    return module


def in_order(entries: Iterable[str], modules: Mapping[str, Module]) -> list[str]:
    """These modules and all that they import, each after its imports."""
    found: dict[str, None] = {}

    def visit(path: str) -> None:
        if path not in found:
            for source, _ in modules[path].imports.values():
                visit(source)
            found[path] = None

    for entry in entries:
        visit(entry)
    return list(found)


class Linker:
    """Makes one script after another. A later one imports what it needs from those before it."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str], str] = {}
        self._scripts: dict[str, str] = {}
        """For each new name, the script that declares it."""

    def link(self, script: str, modules: Iterable[Module], parts: Iterable[Module]) -> bytes:
        """It exports all that its modules do, and as `parts`, an object for each of those modules."""
        bodies, used, exported = [], dict[str, None](), []
        for module in modules:
            own = {name: self._declare(module.path, name, script) for name in module.declared}
            imported = {name: self._names[origin] for name, origin in module.imports.items()}
            used |= dict.fromkeys(imported.values())
            exported += [own[name] for name in module.exported]
            bodies.append(_renamed(module, own | imported))
        listed = []
        for part in parts:
            members = {name: self._names[part.path, name] for name in part.exported}
            used |= dict.fromkeys(members.values())
            listed.append(f'"{part.path}": {{{", ".join(f"{name}: {new}" for name, new in members.items())}}}')
        imports = [
            f'import {{{", ".join(name for name in used if self._scripts[name] == earlier)}}} from "./{earlier}";'
            for earlier in dict.fromkeys(self._scripts.values())
            if earlier != script
        ]
        exports = f"export {{{', '.join(exported)}}};", f"export const parts = {{{', '.join(listed)}}};"
        return "\n".join([*imports, *bodies, *exports]).encode()

    def _declare(self, path: str, name: str, script: str) -> str:
        new = f"{name}$" if f"{name}$" not in self._scripts else name + "$" + re.sub(r"\W", "_", path[:-3])
        self._names[path, name], self._scripts[new] = new, script
        return new


def _renamed(module: Module, names: Mapping[str, str]) -> str:
    changes = [(node.start_byte, -node.end_byte, "") for node in module.keywords]
    for node in module.names:
        if new := names.get(old := _text(node)):
            changes.append((node.start_byte, -node.end_byte, new if node.type == "identifier" else f"{old}: {new}"))
    pieces, done = [], 0
    for start, end, text in sorted(changes):
        if start >= done:  # or it lies within an import
            pieces += [module.source[done:start].decode(), text]
            done = -end
    return "".join([*pieces, module.source[done:].decode()])


def _imported_by(statement: Node, path: str) -> dict[str, tuple[str, str]]:
    source = posixpath.normpath(posixpath.join(path, "..", _text(_field(statement, "source", path))[1:-1]))
    listed = [each for clause in statement.named_children[0].named_children for each in clause.named_children]
    if not listed or any(each.type != "import_specifier" for each in listed):
        raise SyntaxError(f"{path} must name what it imports from {source}, between braces")
    return {_text(each.named_children[-1]): (source, _text(each.named_children[0])) for each in listed}


def _declared_by(node: Node, path: str) -> list[str]:
    match node.type:
        case "identifier" | "shorthand_property_identifier_pattern":
            return [_text(node)]
        case "function_declaration" | "generator_function_declaration" | "class_declaration" | "variable_declarator":
            return _declared_by(_field(node, "name", path), path)
        case "pair_pattern":
            return _declared_by(_field(node, "value", path), path)
        case "assignment_pattern" | "object_assignment_pattern":
            return _declared_by(_field(node, "left", path), path)
        case "lexical_declaration" | "variable_declaration" | "array_pattern" | "object_pattern" | "rest_pattern":
            return [name for child in node.named_children for name in _declared_by(child, path)]
    return []


def _field(node: Node, name: str, path: str) -> Node:
    if not (child := node.child_by_field_name(name)):
        raise SyntaxError(f"{path}, line {node.start_point.row + 1}: only a declaration can be exported")
    return child


def _text(node: Node) -> str:
    return (node.text or b"").decode()
