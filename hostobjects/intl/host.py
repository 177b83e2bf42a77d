"""What intl.js calls. Scripts never hold these objects, and each service's module is imported when first used."""

from __future__ import annotations

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from hostobjects.idl import Current, PlatformObject, interface, method
from hostobjects.intl.casing import prepare_case_change
from hostobjects.intl.locales import Request, canonical_tags, supported_tags
from hostobjects.intl.options import Options
from hostobjects.intl.tags import parse_tag

if TYPE_CHECKING:
    from hostobjects.window.scope import GlobalScope

_MODULES = {
    "Collator": "collator",
    "DateTimeFormat": "date_format",
    "DisplayNames": "display_names",
    "ListFormat": "phrases",
    "Locale": "locale_info",
    "LocaleDateString": "date_format",
    "LocaleString": "date_format",
    "LocaleTimeString": "date_format",
    "NumberFormat": "number_format",
    "PluralRules": "phrases",
    "RelativeTimeFormat": "phrases",
    "Segmenter": "segmenter",
}


def _service_class(kind: str) -> Any:
    return getattr(import_module(f"hostobjects.intl.{_MODULES[kind]}"), kind)


@lru_cache(maxsize=512)
def shared_service(
    kind: str, tags: tuple[str, ...], options: tuple[tuple[str, object, type], ...], locale: str, time_zone: str
) -> Any:
    """Each option comes with its type, because 1 and True are the same key."""
    values = [(name, value) for name, value, _ in options]
    return _service_class(kind)(Request(tags, Options(kind, values), locale, time_zone))


@interface(exposed="none")
class IntlService(PlatformObject):
    """One page's handle on a service that pages share."""

    def __init__(self, service: Any) -> None:
        self.service = service

    @method
    def run(self, operation: str, *arguments: str) -> object:
        return getattr(self.service, operation)(*arguments)

    @method
    def run_on_list(self, operation: str, items: list[str]) -> object:
        return getattr(self.service, operation)(items)


@interface(exposed="none")
class IntlHost(PlatformObject):
    @staticmethod
    @method
    def option_names(kind: str) -> str:
        return str(_service_class(kind).OPTIONS)

    @staticmethod
    @method
    def create(scope: Current[GlobalScope], kind: str, tags: list[str], options: dict[str, object]) -> IntlService:
        device = scope.agent.device
        typed = tuple((name, value, type(value)) for name, value in options.items())
        return IntlService(shared_service(kind, tuple(tags), typed, device.locale, device.timezone))

    @staticmethod
    @method
    def canonical_locales(tags: list[str]) -> list[str]:
        return canonical_tags(tags)

    @staticmethod
    @method
    def supported_locales(tags: list[str]) -> list[str]:
        return supported_tags(tags)

    @staticmethod
    @method
    def supported_values(key: str) -> list[str]:
        from hostobjects.intl.locale_info import supported_values

        return supported_values(key)

    @staticmethod
    @method
    def prepare_case_change(scope: Current[GlobalScope], text: str, tags: list[str], upper: bool) -> str:
        return prepare_case_change(text, parse_tag(tags[0] if tags else scope.agent.device.locale).language, upper)
