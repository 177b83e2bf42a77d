"""An element's names and attributes, and the steps that its subclasses hook."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from hostobjects.dom.names import is_custom_element_name
from hostobjects.dom.namespaces import HTML, MATHML, SVG
from hostobjects.dom.node import ELEMENT, Node
from hostobjects.events.handler_names import CONTENT_ATTRIBUTES, event_type_of
from hostobjects.idl import Readonly, attribute, interface
from hostobjects.infra import ascii_lower, ascii_upper

if TYPE_CHECKING:
    from collections.abc import Collection

    from hostobjects.custom_elements.definition import Definition
    from hostobjects.dom.attr import Attr
    from hostobjects.dom.document import Document
    from hostobjects.dom.fragment import DocumentFragment
    from hostobjects.host import Navigable


class AttributeName(NamedTuple):
    namespace: str | None
    prefix: str | None
    local_name: str

    @property
    def qualified(self) -> str:
        return f"{self.prefix}:{self.local_name}" if self.prefix else self.local_name


@interface()
class Element(Node):
    """https://dom.spec.whatwg.org/#interface-element

    `attrs` maps keys to values, in order. Read it freely; change it with `set_attr` and `remove_attr`. An attribute in
    no namespace has its name as its key. Any other has an entry in `attr_names`, and its key is its qualified name,
    followed by NUL and its namespace if that name has no prefix or is taken.
    """

    node_type = ELEMENT
    local_name: Readonly[str]
    prefix: Readonly[str | None] = None
    attr_names: dict[str, AttributeName] | None = None
    attr_nodes: dict[str, Attr] | None = None
    """The Attr objects that scripts have asked for."""

    is_value: str | None = None
    custom_definition: Definition | None = None
    custom_state: Literal["failed", "precustomized", "custom"] | None = None
    has_internals = False
    custom_states: Collection[str] = ()
    """What `:state()` matches."""

    template_content: DocumentFragment | None = None
    content_navigable: Navigable | None = None

    has_tree_steps: ClassVar[bool] = False
    """Set for the classes that override a step marked "tree step", so that other elements skip the calls."""
    exposes_name: ClassVar[bool] = False
    """Whether the `name` attribute makes the element a property of the document and the window."""

    def __init_subclass__(cls) -> None:
        steps = "created", "moved", "connected", "after_connection", "disconnected", "finished_parsing"
        cls.has_tree_steps = any(getattr(cls, step) is not getattr(Element, step) for step in steps)

    def __init__(self, document: Document, local_name: str, namespace: str | None, attrs: dict[str, str]) -> None:
        Node.__init__(self, document)
        self.first_child = self.last_child = None
        self.local_name = local_name
        self.namespace = namespace
        self.attrs: dict[str, str] = attrs

    @property
    def qualified_name(self) -> str:
        return f"{self.prefix}:{self.local_name}" if self.prefix else self.local_name

    @attribute
    def namespace_uri(self) -> str | None:
        return self.namespace

    @attribute
    def tag_name(self) -> str:
        name = self.local_name if self.prefix is None else self.qualified_name
        return ascii_upper(name) if self.namespace == HTML and self.node_document.is_html else name

    @property
    def ignores_case(self) -> bool:
        return self.namespace == HTML and self.node_document.is_html

    @property
    def is_defined(self) -> bool:
        if self.custom_state is not None:
            return self.custom_state == "custom"
        return self.namespace != HTML or (self.is_value is None and not is_custom_element_name(self.local_name))

    def attr_name(self, key: str) -> AttributeName:
        return (self.attr_names and self.attr_names.get(key)) or AttributeName(None, None, key)

    def key_by_name(self, name: str) -> str:
        """The key of the first attribute with this qualified name, or the key that a new one would get."""
        if not name.islower() and self.ignores_case:
            name = ascii_lower(name)
        if self.attr_names:
            return next((key for key in self.attrs if self.attr_name(key).qualified == name), name)
        return name

    def key_by_namespace(self, namespace: str | None, local_name: str) -> str | None:
        names = self.attr_names or {}
        if not namespace and local_name in self.attrs and local_name not in names:
            return local_name
        wanted = namespace or None, local_name
        return next((key for key, name in names.items() if name[::2] == wanted), None)

    def reserve_key(self, name: AttributeName) -> str:
        """The key under which the caller must now set this attribute."""
        key = self.key_by_namespace(name.namespace, name.local_name)
        if key is None:
            key = name.qualified
            if key in self.attrs or (name.namespace is not None and name.prefix is None):
                key = f"{key}\0{name.namespace or ''}"
        if name.namespace is not None or "\0" in key:
            self.attr_names = {**(self.attr_names or {}), key: name}
        return key

    def handler_source(self, type: str) -> str | None:
        key = CONTENT_ATTRIBUTES.get(type)
        return self.attrs[key] if key in self.attrs and self.namespace in (HTML, SVG, MATHML) else None

    def set_attr(self, key: str, value: str) -> None:
        old = self.attrs.get(key)
        self.attrs[key] = value
        self._attr_changed(key, old, value)

    def remove_attr(self, key: str) -> None:
        if (old := self.attrs.pop(key, None)) is not None:
            if self.attr_nodes and key in self.attr_nodes:
                self.attr_nodes.pop(key).detach(old)
            self._attr_changed(key, old, None)
            if self.attr_names:
                self.attr_names.pop(key, None)

    def _attr_changed(self, key: str, old: str | None, new: str | None) -> None:
        document = self.node_document
        world = document.world
        world.note_edit(self, key)
        # The attributes of other types are read when the type is first used: see `listeners_of`.
        if self.listeners and key.startswith("on") and (type := event_type_of(key)) in self.listeners:
            self.set_handler(type, source=self.handler_source(type))
        if self.is_connected:
            world.restyles_of_task.append((self, key, old, world.style_reads))
            if key == "id" or (key == "name" and self.exposes_name):
                document.reindex(self, key, old, new)
        for watcher in world.watchers:
            watcher.attribute_changed(self, key, old, new)
        self.attribute_changed(key, old, new)

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        """Not called for the attributes that the element was created with: see `created`."""

    def created(self, by_parser: bool) -> None:
        """Tree step: the element exists, with its first attributes."""

    def moved(self, old_parent: Node | None) -> None:
        """Tree step: the element itself got or lost a parent, connected or not."""

    def connected(self) -> None:
        """Tree step: the element became connected. It must not run scripts or change the tree."""

    def after_connection(self) -> None:
        """Tree step: the whole insertion is over, so scripts may run."""

    def disconnected(self) -> None:
        """Tree step: the element is no longer connected."""

    def finished_parsing(self) -> None:
        """Tree step: the parser has added the last child."""

    def adopted(self, old_document: Document) -> None: ...

    def copy_state_to(self, copy: Element, deep: bool) -> None:
        """https://dom.spec.whatwg.org/#concept-node-clone-ext"""
