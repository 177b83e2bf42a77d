"""Editing a document. No command is supported, and each query says so. https://w3c.github.io/editing/docs/execCommand/"""

from __future__ import annotations

from hostobjects.dom.document import Document
from hostobjects.idl import Partial
from hostobjects.infra import ascii_lower

_document = Partial("Document")


@_document.getter
def design_mode(self: Document) -> str:
    return "on" if getattr(self, "in_design_mode", False) else "off"


@_document.setter
def set_design_mode(self: Document, value: str) -> None:
    if (mode := ascii_lower(value)) in ("on", "off"):
        vars(self)["in_design_mode"] = mode == "on"


@_document.method
def exec_command(self: Document, command: str, show_ui: bool = False, value: str = "") -> bool:
    return False


@_document.method
def query_command_supported(self: Document, command: str) -> bool:
    return False


@_document.method
def query_command_enabled(self: Document, command: str) -> bool:
    return False


@_document.method
def query_command_state(self: Document, command: str) -> bool:
    return False


@_document.method
def query_command_indeterm(self: Document, command: str) -> bool:
    return False


@_document.method
def query_command_value(self: Document, command: str) -> str:
    return ""
