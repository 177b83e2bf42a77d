"""Cut the input into tokens and hand each to the current insertion mode."""

from __future__ import annotations

from typing import Any

from hostobjects.infra import ascii_lower
from hostobjects.parsing import lexical
from hostobjects.parsing.input_stream import InputStream
from hostobjects.parsing.lexical import Tag, without_nul
from hostobjects.parsing.modes import FOREIGN, Mode
from hostobjects.parsing.references import before_open_reference, resolve_in_text
from hostobjects.parsing.tree import Tree

# Pages repeat their tags, so each spelling is read once.
_known_tags: dict[str, Tag] = {}
_MOST_KNOWN_TAGS = 4096
_LONGEST_KNOWN_TAG = 200


def tokenize(stream: InputStream, tree: Tree) -> None:
    """Go on until a script is complete or the input in reach holds no whole token.

    A rule may run scripts that write, so the stream is up to date before each call and read afresh after it.
    """
    while tree.finished_script is None:
        progressed = _read_markup(stream, tree) if tree.raw_text is None else _read_raw_text(stream, tree)
        if not progressed and not stream.advance():
            return


def _read_markup(stream: InputStream, tree: Tree) -> bool:
    match, known_tag = lexical.TEXT_AND_TAG.match, _known_tags.get
    while True:
        found: Any = match(stream.text, stream.position)
        text, source, _, content = found.groups()
        if source is None:
            return _read_text(stream, tree) or _read_other_markup(stream, tree)
        stream.position = found.end() if content is None else found.start(4)
        if text:
            (FOREIGN if tree.has_foreign else tree.mode).text(tree, resolve_in_text(text) if "&" in text else text)
        name, attrs, tree.self_closing = known_tag(source) or _learn_tag(source)
        mode = FOREIGN if tree.has_foreign else tree.mode
        if attrs is None:
            mode.end_rules.get(name, mode.other_end)(tree, name)
            if tree.finished_script is not None:
                return True
        elif (
            content is not None
            and (leaf_rule := mode.leaf_rules.get(name))
            and leaf_rule(tree, name, attrs, resolve_in_text(content) if "&" in content else content)
        ):
            stream.position = found.end()
        else:
            if name == "script":
                tree.script_line = stream.line()
            mode.start_rules.get(name, mode.other_start)(tree, name, attrs.copy())
            if tree.raw_text is not None or tree.finished_script is not None:
                return True


def _learn_tag(source: str) -> Tag:
    tag = lexical.read_tag(source)
    if len(source) <= _LONGEST_KNOWN_TAG:
        if len(_known_tags) >= _MOST_KNOWN_TAGS:
            _known_tags.clear()
        _known_tags[source] = tag
    return tag


def _mode(tree: Tree) -> Mode:
    return FOREIGN if tree.has_foreign else tree.mode


def _emit_text(tree: Tree, text: str) -> None:
    if text:
        tree.text_may_continue = True
        _mode(tree).text(tree, text)
        tree.text_may_continue = False


def _read_raw_text(stream: InputStream, tree: Tree) -> bool:
    assert tree.raw_text is not None
    text, stream.position, at_end_tag = tree.raw_text.read(stream.text, stream.position, stream.at_last_piece)
    if at_end_tag:
        tree.raw_text = None
    _emit_text(tree, text)
    return at_end_tag


def _read_text(stream: InputStream, tree: Tree) -> bool:
    """Text that no whole tag follows, or that has a stray "<" in it."""
    text, start = stream.text, stream.position
    if markup := lexical.MARKUP_START.search(text, start):
        end = markup.start()
    else:
        end = len(text) if stream.at_last_piece else before_open_reference(text, start, len(text))
    stream.position = end
    _emit_text(tree, resolve_in_text(text[start:end]))
    return end > start


def _read_other_markup(stream: InputStream, tree: Tree) -> bool:
    """A comment, doctype or CDATA section, or a tag that is cut off."""
    text, start, is_last = stream.text, stream.position, stream.at_last_piece
    opening = text[start : start + len("<![CDATA[")]
    if not opening.startswith("<"):
        return False
    if opening.startswith("<!--"):
        return _read_comment(stream, tree)
    if opening in ("<", "</") or _starts_tag(opening):
        if is_last:
            stream.position = len(text)
            _emit_text(tree, "" if _starts_tag(opening) else opening)
        return False

    is_cdata = opening == "<![CDATA[" and tree.has_foreign and tree.in_foreign_element
    closer = "]]>" if is_cdata else ">"
    end = text.find(closer, start)
    if cut_off := end < 0:
        if not is_last:
            return False
        end = len(text)
    stream.position = min(end + len(closer), len(text))
    if is_cdata:
        _emit_text(tree, text[start + len(opening) : end])
    elif ascii_lower(opening) == "<!doctype":
        _mode(tree).doctype(tree, lexical.read_doctype(text[start + len(opening) : end], cut_off))
    elif not opening.startswith("</>"):
        _mode(tree).comment(tree, without_nul(text[start + (1 if opening[1] == "?" else 2) : end]))
    return True


def _starts_tag(opening: str) -> bool:
    first = opening[1:].removeprefix("/")[:1]
    return first.isascii() and first.isalpha()


def _read_comment(stream: InputStream, tree: Tree) -> bool:
    if comment := lexical.COMMENT.match(stream.text, stream.position):
        data, stream.position = comment[1] or "", comment.end()
    elif stream.at_last_piece:
        data = lexical.COMMENT_CUT_OFF.sub("", stream.text[stream.position + len("<!--") :])
        stream.position = len(stream.text)
    else:
        return False
    _mode(tree).comment(tree, without_nul(data))
    return True
