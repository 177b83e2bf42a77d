"""https://dom.spec.whatwg.org/#mutation-observers"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, TypedDict

from hostobjects.dom.collections import NodeList
from hostobjects.dom.node import Node
from hostobjects.dom.world import Watcher
from hostobjects.events.dispatch import fire
from hostobjects.idl import Callback, PlatformObject, Readonly, attribute, constructor, interface, method, same_object

if TYPE_CHECKING:
    from hostobjects.dom.character_data import CharacterData
    from hostobjects.dom.element import Element

_serial_numbers = count()


class MutationObserverInit(TypedDict, total=False):
    child_list: bool
    attributes: bool
    character_data: bool
    subtree: bool
    attribute_old_value: bool
    character_data_old_value: bool
    attribute_filter: list[str]


@dataclass(eq=False)
class Registration:
    observer: MutationObserver
    options: MutationObserverInit
    source: Registration | None = None
    """Set if this one only follows a removed subtree until the next delivery."""


@interface()
class MutationRecord(PlatformObject):
    type: Readonly[str]
    target: Readonly[Node]
    previous_sibling: Readonly[Node | None] = None
    next_sibling: Readonly[Node | None] = None
    attribute_name: Readonly[str | None] = None
    attribute_namespace: Readonly[str | None] = None
    old_value: Readonly[str | None] = None
    added: Sequence[Node] = ()
    removed: Sequence[Node] = ()

    def __init__(self, type: str, target: Node) -> None:
        self.type, self.target = type, target

    @attribute
    @same_object
    def added_nodes(self) -> NodeList:
        return NodeList(self.added)

    @attribute
    @same_object
    def removed_nodes(self) -> NodeList:
        return NodeList(self.removed)


@interface(aliases="WebKitMutationObserver")
class MutationObserver(PlatformObject):
    @constructor
    def __init__(self, callback: Callback) -> None:
        self.callback = callback
        self.serial_number = next(_serial_numbers)
        self.records: list[MutationRecord] = []
        self.transient_targets: list[Node] = []
        self._targets: list[Node] = []

    @method
    def observe(self, target: Node, options: MutationObserverInit = {}) -> None:  # noqa: B006
        options = _completed(options)
        target.node_document.world.watcher(Notifier).is_observing = True
        for registration in target.registrations:
            if registration.observer is self and registration.source is None:
                for node in self.transient_targets:
                    node.registrations = tuple(each for each in node.registrations if each.source is not registration)
                registration.options = options
                return
        target.registrations += (Registration(self, options),)
        self._targets.append(target)

    @method
    def disconnect(self) -> None:
        for node in self._targets + self.transient_targets:
            node.registrations = tuple(each for each in node.registrations if each.observer is not self)
        self._targets, self.transient_targets, self.records = [], [], []

    @method
    def take_records(self) -> list[MutationRecord]:
        records, self.records = self.records, []
        return records

    def deliver(self) -> None:
        for node in self.transient_targets:
            node.registrations = tuple(
                each for each in node.registrations if each.observer is not self or not each.source
            )
        self.transient_targets = []
        if records := self.take_records():
            self.callback.realm.invoke(self.callback, records, self, this=self)


def _completed(given: MutationObserverInit) -> MutationObserverInit:
    options = given.copy()
    options.setdefault("attributes", "attribute_old_value" in options or "attribute_filter" in options)
    options.setdefault("character_data", "character_data_old_value" in options)
    if not (options.get("child_list") or options["attributes"] or options["character_data"]):
        raise TypeError("one of childList, attributes and characterData must be true")
    if not options["attributes"] and (options.get("attribute_old_value") or "attribute_filter" in options):
        raise TypeError("attributeOldValue and attributeFilter need attributes")
    if not options["character_data"] and options.get("character_data_old_value"):
        raise TypeError("characterDataOldValue needs characterData")
    return options


def _registrations_for(target: Node, kind: str) -> Iterator[Registration]:
    node: Node | None = target
    while node is not None:
        for registration in node.registrations:
            if registration.options.get(kind) and (node is target or registration.options.get("subtree")):
                yield registration
        node = node.parent_node


class Notifier(Watcher):
    """Queues mutation records and slot changes, and delivers both in one microtask."""

    is_observing = False

    def __init__(self) -> None:
        self._observers: set[MutationObserver] = set()
        self._slots: dict[Node, None] = {}

    def signal_slot(self, slot: Node) -> None:
        self._schedule(slot)
        self._slots[slot] = None

    def removed(self, node: Node, parent: Node) -> None:
        for source in _registrations_for(parent, "subtree") if self.is_observing else ():
            node.registrations += (Registration(source.observer, source.options, source.source or source),)
            source.observer.transient_targets.append(node)
            self._schedule(node)
            self._observers.add(source.observer)

    def children_changed(
        self, parent: Node, added: Sequence[Node], removed: Sequence[Node], previous: Node | None, next: Node | None
    ) -> None:
        if self.is_observing:
            for observer in {each.observer for each in _registrations_for(parent, "child_list")}:
                record = self._record(observer, "childList", parent)
                record.added, record.removed = added, removed
                record.previous_sibling, record.next_sibling = previous, next

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        if not self.is_observing:
            return
        records: dict[MutationObserver, MutationRecord] = {}
        for registration in _registrations_for(element, "attributes"):
            observer, options = registration.observer, registration.options
            namespace, _, name = element.attr_name(key)
            if "attribute_filter" in options and (namespace is not None or name not in options["attribute_filter"]):
                continue
            record = records[observer] = records.get(observer) or self._record(observer, "attributes", element)
            record.attribute_namespace, record.attribute_name = namespace, name
            if options.get("attribute_old_value"):
                record.old_value = old

    def data_replaced(self, node: CharacterData, old: str, offset: int, removed: int, added: int) -> None:
        records: dict[MutationObserver, MutationRecord] = {}
        for registration in _registrations_for(node, "character_data") if self.is_observing else ():
            observer = registration.observer
            record = records[observer] = records.get(observer) or self._record(observer, "characterData", node)
            if registration.options.get("character_data_old_value"):
                record.old_value = old

    def _record(self, observer: MutationObserver, type: str, target: Node) -> MutationRecord:
        self._schedule(target)
        self._observers.add(observer)
        observer.records.append(record := MutationRecord(type, target))
        return record

    def _schedule(self, node: Node) -> None:
        if not (self._observers or self._slots) and (agent := node.node_document.world.agent) is not None:
            agent.queue_microtask(self._notify)

    def _notify(self) -> None:
        """https://dom.spec.whatwg.org/#notify-mutation-observers"""
        observers, slots = self._observers, self._slots
        self._observers, self._slots = set(), {}
        for observer in sorted(observers, key=lambda each: each.serial_number):
            observer.deliver()
        for slot in slots:
            fire(slot, "slotchange", bubbles=True)
