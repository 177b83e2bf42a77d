"""JScript's errors, which pages tell apart by `number`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.idl import Thrown

if TYPE_CHECKING:
    from hostobjects.window.scope import GlobalScope

E_FAIL, E_PENDING, E_INVALIDARG, E_ACCESSDENIED = 0x80004005, 0x8000000A, 0x80070057, 0x80070005
CANNOT_CREATE_OBJECT = 0x800A01AD


def signed(hresult: int) -> int:
    return hresult - (1 << 32) if hresult >> 31 else hresult


def script_error(scope: GlobalScope, hresult: int, message: str) -> Thrown:
    error: Any = scope.realm.intrinsic("Error").construct(message)
    error.set("number", signed(hresult))
    return Thrown(error)
