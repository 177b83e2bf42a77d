"""What `navigator` says of the browser."""

from __future__ import annotations

from typing import Any

from hostobjects.idl import UNDEFINED, Current, Partial, PlatformObject, attribute
from hostobjects.window.scope import GlobalScope

navigators = Partial("Navigator", profile="ie7")


def _fixed(value: object) -> Any:
    def read(self: PlatformObject) -> object:
        return value

    return attribute(read)


@navigators.getter
def user_language(self: PlatformObject, scope: Current[GlobalScope]) -> str:
    return scope.agent.device.locale.lower()


@navigators.getter
def app_version(self: PlatformObject, scope: Current[GlobalScope]) -> str:
    return scope.agent.device.user_agent.removeprefix("Mozilla/")


navigators.attributes(
    app_name=_fixed("Microsoft Internet Explorer"),
    app_minor_version=_fixed("0"),
    platform=_fixed("Win32"),
    cpu_class=_fixed("x86"),
    # Pages recognise Gecko and WebKit by these.
    product=_fixed(UNDEFINED),
    product_sub=_fixed(UNDEFINED),
    vendor=_fixed(UNDEFINED),
    vendor_sub=_fixed(UNDEFINED),
)
navigators.attributes(**dict.fromkeys(["browser_language", "system_language"], navigators.members["user_language"]))
