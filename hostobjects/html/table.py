"""https://html.spec.whatwg.org/multipage/tables.html"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hostobjects.dom import mutation
from hostobjects.dom.collections import HTMLCollection
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.node import Node
from hostobjects.dom.validation import pre_insert
from hostobjects.html.element import HTMLElement, html_children
from hostobjects.html.reflection import reflect_bool, reflect_clamped, reflect_enum, reflect_string
from hostobjects.html.row_search import RowSearch
from hostobjects.idl import DOMException, attribute, interface, method, same_object


def _add_child(parent: Node, local_name: str, before: Node | None) -> Element:
    child = new_element(parent.node_document, local_name)
    mutation.insert(parent, child, before)
    return child


def _insertion_point(items: Sequence[Element], index: int) -> Element | None:
    """The item that a new one goes before, or None for the end."""
    if not -1 <= index <= len(items):
        raise DOMException(f"the index {index} is out of range: there are {len(items)}", "IndexSizeError")
    return items[index] if 0 <= index < len(items) else None


def _delete(items: Sequence[Element], index: int) -> None:
    if not -1 <= index < len(items):
        raise DOMException(f"the index {index} is out of range: there are {len(items)}", "IndexSizeError")
    if items:
        mutation.remove(items[index])


def _last_child(parent: Node, local_name: str) -> HTMLElement | None:
    child = parent.last_child
    while child is not None and not (isinstance(child, HTMLElement) and child.local_name == local_name):
        child = child.previous_sibling
    return child


class AlignedCells(HTMLElement):
    align = reflect_string("align")
    ch = reflect_string("char")
    ch_off = reflect_string("charoff")
    v_align = reflect_string("valign")


@interface(tags="caption")
class HTMLTableCaptionElement(HTMLElement):
    align = reflect_string("align")


@interface(tags="col colgroup")
class HTMLTableColElement(AlignedCells):
    span = reflect_clamped("span", 1, 1, 1000)
    width = reflect_string("width")


@interface(tags="thead tbody tfoot")
class HTMLTableSectionElement(AlignedCells):
    @attribute
    @same_object
    def rows(self) -> HTMLCollection:
        return HTMLCollection(self, RowSearch(self, lambda: html_children(self, "tr")))

    @method
    def insert_row(self, index: int = -1) -> Element:
        return _add_child(self, "tr", _insertion_point(self.rows.items(), index))

    @method
    def delete_row(self, index: int) -> None:
        _delete(self.rows.items(), index)


@interface(tags="table")
class HTMLTableElement(HTMLElement):
    align = reflect_string("align")
    border = reflect_string("border")
    frame = reflect_string("frame")
    rules = reflect_string("rules")
    summary = reflect_string("summary")
    width = reflect_string("width")
    bg_color = reflect_string("bgcolor", null_to_empty=True)
    cell_padding = reflect_string("cellpadding", null_to_empty=True)
    cell_spacing = reflect_string("cellspacing", null_to_empty=True)

    def _all_rows(self) -> Iterator[HTMLElement]:
        for group in ("thead",), ("tbody", "tr"), ("tfoot",):
            for child in html_children(self, *group):
                yield from (child,) if child.local_name == "tr" else html_children(child, "tr")

    def _part(self, local_name: str) -> HTMLElement | None:
        return next(html_children(self, local_name), None)

    def _place_for(self, local_name: str) -> Node | None:
        if local_name == "thead":
            leading = set(html_children(self, "caption", "colgroup"))
            return next((child for child in self.child_elements() if child not in leading), None)
        return self.first_child if local_name == "caption" else None

    def _set_part(self, local_name: str, part: HTMLElement | None) -> None:
        if part is not None and part.local_name != local_name:
            raise DOMException(f"a {part.local_name} cannot be the table's {local_name}", "HierarchyRequestError")
        if (old := self._part(local_name)) is not None:
            mutation.remove(old)
        if part is not None:
            pre_insert(self, part, self._place_for(local_name))

    def _create_part(self, local_name: str) -> Element:
        return self._part(local_name) or _add_child(self, local_name, self._place_for(local_name))

    @attribute
    def caption(self) -> HTMLElement | None:
        return self._part("caption")

    @caption.setter
    def caption(self, value: HTMLTableCaptionElement | None) -> None:
        self._set_part("caption", value)

    @attribute
    def t_head(self) -> HTMLElement | None:
        return self._part("thead")

    @t_head.setter
    def t_head(self, value: HTMLTableSectionElement | None) -> None:
        self._set_part("thead", value)

    @attribute
    def t_foot(self) -> HTMLElement | None:
        return self._part("tfoot")

    @t_foot.setter
    def t_foot(self, value: HTMLTableSectionElement | None) -> None:
        self._set_part("tfoot", value)

    @method
    def create_caption(self) -> Element:
        return self._create_part("caption")

    @method
    def create_t_head(self) -> Element:
        return self._create_part("thead")

    @method
    def create_t_foot(self) -> Element:
        return self._create_part("tfoot")

    @method
    def create_t_body(self) -> Element:
        last = _last_child(self, "tbody")
        return _add_child(self, "tbody", None if last is None else last.next_sibling)

    @method
    def delete_caption(self) -> None:
        self._set_part("caption", None)

    @method
    def delete_t_head(self) -> None:
        self._set_part("thead", None)

    @method
    def delete_t_foot(self) -> None:
        self._set_part("tfoot", None)

    @attribute
    @same_object
    def t_bodies(self) -> HTMLCollection:
        return HTMLCollection(self, lambda: html_children(self, "tbody"))

    @attribute
    @same_object
    def rows(self) -> HTMLCollection:
        return HTMLCollection(self, RowSearch(self, self._all_rows))

    @method
    def insert_row(self, index: int = -1) -> Element:
        before = _insertion_point(rows := self.rows.items(), index)
        parent = (before or rows[-1]).parent_node if rows else None
        return _add_child(parent or _last_child(self, "tbody") or _add_child(self, "tbody", None), "tr", before)

    @method
    def delete_row(self, index: int) -> None:
        _delete(self.rows.items(), index)


@interface(tags="tr")
class HTMLTableRowElement(AlignedCells):
    bg_color = reflect_string("bgcolor", null_to_empty=True)

    @attribute
    def row_index(self) -> int:
        parent = self.parent_node
        table = parent.parent_node if isinstance(parent, HTMLTableSectionElement) else parent
        return table.rows.items().index(self) if isinstance(table, HTMLTableElement) else -1

    @attribute
    def section_row_index(self) -> int:
        parent = self.parent_node
        if isinstance(parent, HTMLTableSectionElement):
            return parent.rows.items().index(self)
        return self.row_index

    def _cells(self) -> list[HTMLElement]:
        return list(html_children(self, "td", "th"))

    @attribute
    @same_object
    def cells(self) -> HTMLCollection:
        return HTMLCollection(self, self._cells)

    @method
    def insert_cell(self, index: int = -1) -> Element:
        return _add_child(self, "td", _insertion_point(self._cells(), index))

    @method
    def delete_cell(self, index: int) -> None:
        _delete(self._cells(), index)


@interface(tags="td th")
class HTMLTableCellElement(AlignedCells):
    col_span = reflect_clamped("colspan", 1, 1, 1000)
    row_span = reflect_clamped("rowspan", 1, 0, 65534)
    headers = reflect_string("headers")
    scope = reflect_enum("scope", "row col rowgroup colgroup")
    abbr = reflect_string("abbr")
    axis = reflect_string("axis")
    height = reflect_string("height")
    width = reflect_string("width")
    no_wrap = reflect_bool("nowrap")
    bg_color = reflect_string("bgcolor", null_to_empty=True)

    @attribute
    def cell_index(self) -> int:
        row = self.parent_node
        return row._cells().index(self) if isinstance(row, HTMLTableRowElement) else -1
