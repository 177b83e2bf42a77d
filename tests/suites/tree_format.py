"""The file and tree formats of https://github.com/html5lib/html5lib-tests."""

import re

from hostobjects.dom import node as kinds
from hostobjects.dom.factory import new_element
from hostobjects.dom.namespaces import HTML, MATHML, SVG, XLINK, XML, XMLNS

PREFIXES = {HTML: "", None: "", SVG: "svg ", MATHML: "math ", XLINK: "xlink ", XML: "xml ", XMLNS: "xmlns "}
_HEADING = re.compile(r"^#(errors|new-errors|document-fragment|script-off|script-on|document|encoding)\n", re.MULTILINE)


def read_cases(path, encoding="utf-8"):
    """Each case as {section: text}."""
    for case in re.split(r"^#data\n", path.read_bytes().decode(encoding), flags=re.MULTILINE)[1:]:
        parts = ["data", *_HEADING.split(case)]
        yield {heading: text.removesuffix("\n") for heading, text in zip(parts[::2], parts[1::2], strict=True)}


def context_element(document, description):
    language, _, name = description.rpartition(" ")
    return new_element(document, name, {"": HTML, "svg": SVG, "math": MATHML}[language])


def dump(root):
    return "\n".join(f"| {'  ' * depth}{line}" for depth, line in _lines(root, 0))


def _lines(parent, depth):
    for node in parent.children():
        if node.node_type == kinds.TEXT:
            yield depth, f'"{node.data}"'
        elif node.node_type == kinds.COMMENT:
            yield depth, f"<!-- {node.data} -->"
        elif node.node_type == kinds.DOCTYPE:
            identifiers = f' "{node.public_id}" "{node.system_id}"' if node.public_id or node.system_id else ""
            yield depth, f"<!DOCTYPE {node.name}{identifiers}>"
        else:
            yield depth, f"<{PREFIXES[node.namespace]}{node.local_name}>"
            names = {key: PREFIXES[name.namespace] + name.local_name for key, name in (node.attr_names or {}).items()}
            for name, value in sorted((names.get(key, key), value) for key, value in node.attrs.items()):
                yield depth + 1, f'{name}="{value}"'
            if node.template_content is not None:
                yield depth + 1, "content"
                yield from _lines(node.template_content, depth + 2)
            yield from _lines(node, depth + 1)
