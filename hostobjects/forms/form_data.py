"""https://xhr.spec.whatwg.org/#interface-formdata"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.events.dispatch import dispatch
from hostobjects.files.blob import Blob, File
from hostobjects.idl import (
    UNDEFINED,
    Current,
    DOMException,
    PlatformObject,
    Undefined,
    USVString,
    constructor,
    interface,
    method,
)
from hostobjects.infra import scalar_values

if TYPE_CHECKING:
    from hostobjects.forms.control import Entries
    from hostobjects.forms.form import HTMLFormElement
    from hostobjects.html.element import HTMLElement
    from hostobjects.window.scope import GlobalScope


def _entry_value(scope: GlobalScope, value: Blob | str, filename: str | Undefined) -> str | File:
    """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#create-an-entry"""
    if isinstance(value, str):
        if filename is not UNDEFINED:
            raise TypeError("only a Blob can have a file name")
        return value
    if isinstance(value, File) and filename is UNDEFINED:
        return value
    modified = value.last_modified if isinstance(value, File) else int(scope.agent.now())
    return File(value.data, "blob" if filename is UNDEFINED else filename, value.type, modified)


@interface(exposed="all")
class FormData(PlatformObject):
    def __init__(self, entries: Entries | None = None) -> None:
        self.entries: Entries = [] if entries is None else entries

    @classmethod
    @constructor
    def construct(cls, form: HTMLFormElement | Undefined = UNDEFINED, submitter: HTMLElement | None = None) -> FormData:
        if form is UNDEFINED:
            return cls()
        form.check_submitter(submitter)
        if form.is_building_entries:
            raise DOMException("the form is already building its data", "InvalidStateError")
        return cls(entries_of(form, submitter, "UTF-8"))

    @method
    def append(
        self,
        scope: Current[GlobalScope],
        name: USVString,
        value: Blob | USVString,
        filename: USVString | Undefined = UNDEFINED,
    ) -> None:
        self.entries.append((name, _entry_value(scope, value, filename)))

    @method
    def set(
        self,
        scope: Current[GlobalScope],
        name: USVString,
        value: Blob | USVString,
        filename: USVString | Undefined = UNDEFINED,
    ) -> None:
        entry = name, _entry_value(scope, value, filename)
        first = next((index for index, (key, _) in enumerate(self.entries) if key == name), len(self.entries))
        self.delete(name)
        self.entries.insert(first, entry)

    @method
    def delete(self, name: USVString) -> None:
        self.entries = [entry for entry in self.entries if entry[0] != name]

    @method
    def get(self, name: USVString) -> str | File | None:
        return next((value for key, value in self.entries if key == name), None)

    @method
    def get_all(self, name: USVString) -> list[str | File]:
        return [value for key, value in self.entries if key == name]

    @method
    def has(self, name: USVString) -> bool:
        return self.get(name) is not None

    def iterated_pairs(self) -> Entries:
        return self.entries


def entries_of(form: HTMLFormElement, submitter: HTMLElement | None, encoding: str) -> Entries:
    """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set"""
    from hostobjects.events.simple import FormDataEvent
    from hostobjects.forms.control import is_in_datalist

    raw: Entries = []
    form.is_building_entries = True
    try:
        for control in form.controls():
            if not control.is_switched_off and not is_in_datalist(control.element):
                control.append_entries(raw, submitter, encoding)
        data = FormData([(scalar_values(k), scalar_values(v) if isinstance(v, str) else v) for k, v in raw])
        dispatch(form, FormDataEvent("formdata", bubbles=True, form_data=data))
    finally:
        form.is_building_entries = False
    return list(data.entries)
