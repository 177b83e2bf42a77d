"""SVG and MathML inside HTML. https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign"""

from __future__ import annotations

from hostobjects.dom.element import AttributeName
from hostobjects.dom.namespaces import MATHML, SVG, XLINK, XML, XMLNS
from hostobjects.infra import WHITESPACE, ascii_lower
from hostobjects.parsing.lexical import Doctype, without_nul
from hostobjects.parsing.modes import FOREIGN, Attrs
from hostobjects.parsing.open_elements import MATHML_TEXT_POINTS, SVG_HTML_POINTS, name_set
from hostobjects.parsing.rules.formatting import reconstruct
from hostobjects.parsing.tree import Tree


def _by_lower_case(names: str) -> dict[str, str]:
    return {name.lower(): name for name in names.split()}


_SVG_TAGS = _by_lower_case(
    """altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform clipPath feBlend feColorMatrix
    feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight feDropShadow
    feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset
    fePointLight feSpecularLighting feSpotLight feTile feTurbulence foreignObject glyphRef linearGradient
    radialGradient textPath"""
)
_SVG_ATTRIBUTES = _by_lower_case(
    """attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits diffuseConstant edgeMode
    filterUnits glyphRef gradientTransform gradientUnits kernelMatrix kernelUnitLength keyPoints keySplines keyTimes
    lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth maskContentUnits maskUnits numOctaves
    pathLength patternContentUnits patternTransform patternUnits pointsAtX pointsAtY pointsAtZ preserveAlpha
    preserveAspectRatio primitiveUnits refX refY repeatCount repeatDur requiredExtensions requiredFeatures
    specularConstant specularExponent spreadMethod startOffset stdDeviation stitchTiles surfaceScale systemLanguage
    tableValues targetX targetY textLength viewBox viewTarget xChannelSelector yChannelSelector zoomAndPan"""
)
_XMLNS_KEY = f"xmlns\0{XMLNS}"
_KEYS = {SVG: _SVG_ATTRIBUTES | {"xmlns": _XMLNS_KEY}, MATHML: {"definitionurl": "definitionURL", "xmlns": _XMLNS_KEY}}
_NAMESPACED = {
    **{
        f"xlink:{name}": AttributeName(XLINK, "xlink", name)
        for name in ("actuate", "arcrole", "href", "role", "show", "title", "type")
    },
    "xml:lang": AttributeName(XML, "xml", "lang"),
    "xml:space": AttributeName(XML, "xml", "space"),
    "xmlns:xlink": AttributeName(XMLNS, "xmlns", "xlink"),
    _XMLNS_KEY: AttributeName(XMLNS, None, "xmlns"),
}
_ONLY_HTML = name_set(
    """b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta
    nobr ol p pre ruby s small span strong strike sub sup table tt u ul var"""
)
_LONGEST_SEARCH = 512


def open_root(tree: Tree, name: str, attrs: Attrs) -> None:
    reconstruct(tree)
    tree.has_foreign = True
    _open(tree, name, attrs, name)


def _open(tree: Tree, name: str, attrs: Attrs, language: str) -> None:
    namespace = SVG if language == "svg" else MATHML
    keys = _KEYS[namespace]
    if not keys.keys().isdisjoint(attrs):
        attrs = {keys.get(key, key): value for key, value in attrs.items()}
    is_script = name == "script" and namespace == SVG
    local_name = _SVG_TAGS.get(name, name) if namespace == SVG else name
    element = tree.create(tree.place()[0], local_name, attrs, namespace)
    if not _NAMESPACED.keys().isdisjoint(attrs):
        element.attr_names = {key: _NAMESPACED[key] for key in attrs if key in _NAMESPACED}
    if is_script:
        tree.mark_script(element)
    tree.insert_created(element, f"{language} {name}")
    if tree.self_closing:
        (tree.close_script if is_script else tree.open.pop)()


def _takes_html(tree: Tree) -> bool:
    """Whether the adjusted current node is an HTML element or an integration point."""
    element, name = tree.adjusted_current
    if " " not in name:
        depths = tree.open.depths
        tree.has_foreign = bool(depths["svg svg"] or depths["math math"]) or " " in tree.context_name
        return True
    if name == "math annotation-xml":
        return ascii_lower(element.attrs.get("encoding", "")) in ("text/html", "application/xhtml+xml")
    return name in SVG_HTML_POINTS or name in MATHML_TEXT_POINTS


def _break_out(tree: Tree) -> None:
    while " " in tree.open.names[-1] and not _takes_html(tree):
        tree.open.pop()


def _text(tree: Tree, data: str) -> None:
    if _takes_html(tree):
        tree.mode.text(tree, data)
        return
    if tree.frameset_ok and data.strip(WHITESPACE + "\0"):
        tree.frameset_ok = False
    tree.insert_text(without_nul(data))


def _start(tree: Tree, name: str, attrs: Attrs) -> None:
    current = tree.adjusted_current[1]
    if current in MATHML_TEXT_POINTS and name in ("mglyph", "malignmark"):
        _open(tree, name, attrs, "math")
    elif _takes_html(tree) or (current == "math annotation-xml" and name == "svg"):
        tree.mode.start(tree, name, attrs)
    elif name in _ONLY_HTML or (name == "font" and not attrs.keys().isdisjoint(("color", "face", "size"))):
        _break_out(tree)
        tree.mode.start(tree, name, attrs)
    elif (language := current.partition(" ")[0]) in ("svg", "math"):
        _open(tree, name, attrs, language)
    else:
        tree.mode.start(tree, name, attrs)


def _end(tree: Tree, name: str) -> None:
    stack = tree.open
    if not tree.in_foreign_element:
        tree.mode.end(tree, name)
    elif name in ("br", "p"):
        _break_out(tree)
        tree.mode.end(tree, name)
    elif name == "script" and stack.names[-1] == "svg script":
        tree.close_script()
    elif len(stack.names) > 1:
        depth = stack.innermost((f"svg {name}", f"math {name}"))
        # Departure: only so many of the elements in between are checked, which keeps parsing linear.
        if depth > 0 and all(" " in between for between in stack.names[depth : depth + _LONGEST_SEARCH]):
            stack.pop_to_depth(depth)
        else:
            tree.mode.end(tree, name)


def _comment(tree: Tree, data: str) -> None:
    if tree.in_foreign_element:
        tree.insert_comment(data)
    else:
        tree.mode.comment(tree, data)


def _doctype(tree: Tree, doctype: Doctype) -> None:
    tree.mode.doctype(tree, doctype)


FOREIGN.text, FOREIGN.other_start, FOREIGN.other_end = _text, _start, _end
FOREIGN.comment, FOREIGN.doctype = _comment, _doctype
