"""The HTTP API's requests. Their options are made from the fields of Settings."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import fields, replace
from typing import Any, Literal, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from emubrowser.content import FORMATS
from emubrowser.driving.steps import STEP_KINDS
from emubrowser.errors import UsageError
from emubrowser.settings import Settings
from hostobjects.infra import scalar_values

_PAGE_OPTIONS = ("js", "frames", "wait", "wait_for", "dialogs", "prompt_text", "block_trackers", "block")
_IDENTITY_OPTIONS = ("profile", "user_agent", "locale", "timezone", "viewport")
_ACTING_OPTIONS = ("inject", "headers", "method", "body", "auth", "auth_origin")
"""Not for GET: a link in a mail can redirect to one, and the browser then reports it as typed by its user."""
_LIMITS = ("timeout", "max_bytes", "max_memory", "max_nodes", "max_requests")
CLIENT_OPTIONS = frozenset(_PAGE_OPTIONS + _IDENTITY_OPTIONS + _ACTING_OPTIONS + _LIMITS)
"""Named one by one, so that a new setting is the operator's alone until it is added here."""

_STEP_FORMS = ", ".join(f"`{name} {kind.metavar}".strip() + "`" for name, kind in STEP_KINDS.items())


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Wanted(Strict):
    url: str | None = Field(None, description="The page, or the address that posted HTML is taken to come from")
    format: Literal[FORMATS] = Field("xml", description="What to send back")  # type: ignore[valid-type]
    xpath: str | None = Field(None, description="Send only what this XPath gives, one result a line")
    css: str | None = Field(None, description="Send only the matching elements, one a line")


def _option_fields(names: Collection[str]) -> dict[str, Any]:
    """None stands for the server's own setting."""
    kinds, options = get_type_hints(Settings), {}
    for field in fields(Settings):
        if field.name in names:
            kind = kinds[field.name]
            if get_origin(kind) is tuple:
                kind = list[str]
            elif field.metadata["metavar"] == "SIZE":
                kind = int | str
            text = ("If false, " if field.default is True else "") + field.metadata["help"]
            text += "; at most the server's own limit" if field.name in _LIMITS else ""
            options[field.name] = (kind | None, Field(None, description=text[0].upper() + text[1:]))
    return options


ReadingQuery = create_model("ReadingQuery", __base__=Wanted, **_option_fields(CLIENT_OPTIONS - set(_ACTING_OPTIONS)))
RenderQuery = create_model("RenderQuery", __base__=ReadingQuery, **_option_fields(_ACTING_OPTIONS))


class RenderRequest(RenderQuery):  # type: ignore[valid-type,misc]
    html: str | None = Field(None, description="Render this markup instead of fetching the URL")
    steps: list[dict[str, Any] | list[Any]] = Field(
        [],
        max_length=1000,
        description=f'Taken in order. Each is like `{{"click": "#go"}}` or `["fill", "#q", "fund"]`: {_STEP_FORMS}',
    )


def settings_for(request: Wanted, server: Settings) -> Settings | None:
    """None if the server's own will do. A client can tighten the operator's limits and rules, and loosen none."""
    given = {name: value for name, value in request if value is not None and name in CLIENT_OPTIONS}
    if not given:
        return None
    for name, value in given.items():
        texts = value if isinstance(value, list) else [value]
        if any(isinstance(text, str) and scalar_values(text) != text for text in texts):
            raise UsageError(f"{name} holds half of a surrogate pair, which is not text")
    for name in given.keys() & {"block", "inject"}:
        given[name] = (*getattr(server, name), *given[name])
    settings = replace(server, **given)
    for name in _LIMITS:
        if getattr(settings, name) > (most := getattr(server, name)):
            raise UsageError(f"{name} may be at most {most:.15g} on this server")
    return settings
