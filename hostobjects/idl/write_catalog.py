"""Generate catalog.json from the `@interface`, `Partial` and `factory` declarations in the source."""

from __future__ import annotations

import ast
import json
from pathlib import Path
from typing import Any

from hostobjects.idl.catalog import PATH, Catalog

PACKAGE = Path(__file__).parents[1]


def _literal_call(node: ast.expr, function: str) -> tuple[list[Any], dict[str | None, Any]] | None:
    if not isinstance(node, ast.Call) or ast.unparse(node.func).rpartition(".")[2] != function:
        return None
    return [ast.literal_eval(a) for a in node.args], {k.arg: ast.literal_eval(k.value) for k in node.keywords}


def _scan_module(module: str, tree: ast.Module, found: Catalog) -> None:
    partials: dict[str, tuple[str, str | None]] = {}
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and (call := _literal_call(statement.value, "Partial")):
            names, profile = call[0], call[1].get("profile")
            partials[ast.unparse(statement.targets[0])] = names[0], profile
            for name in names:
                found["partials"].setdefault(name, {})[module] = profile
        if not isinstance(statement, ast.ClassDef | ast.FunctionDef):
            continue
        for decorator in statement.decorator_list:
            if call := _literal_call(decorator, "factory"):
                target, profile = partials[ast.unparse(decorator).partition(".")[0]]
                found["globals"][call[0][0]] = target, "window", profile
            elif call := _literal_call(decorator, "interface"):
                _add_interface(module, statement.name, call[0][0] if call[0] else statement.name, call[1], found)


def _add_interface(module: str, class_name: str, name: str, options: dict[str | None, Any], found: Catalog) -> None:
    found["interfaces"][class_name] = module
    if (exposed := options.get("exposed", "window")) != "none":
        for each in name, *options.get("aliases", "").split():
            found["globals"][each] = class_name, exposed, options.get("profile")
    for tag in options.get("tags", "").split():
        found["tags"].setdefault(options.get("namespace", "html"), {})[tag] = class_name


def catalog_text() -> str:
    found = Catalog(interfaces={}, partials={}, globals={}, tags={})
    for path in sorted(PACKAGE.rglob("*.py")):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        _scan_module(module, ast.parse(path.read_bytes(), path), found)
    sections = []
    for title, entries in dict[str, Any](found).items():
        rows = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in sorted(entries.items()))
        sections.append(f' "{title}": {{\n{rows}\n }}')
    return "{\n" + ",\n".join(sections) + "\n}\n"


if __name__ == "__main__":
    Path(PATH).write_text(catalog_text(), encoding="utf-8")
