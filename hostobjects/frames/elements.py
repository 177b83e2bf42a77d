"""https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.events.dispatch import fire
from hostobjects.frames.container import ExposesContent, ExposesSVG, repeats_ancestors
from hostobjects.html.element import HTMLElement
from hostobjects.html.hyperlink import referrer_policy_of
from hostobjects.html.reflection import (
    reflect_bool,
    reflect_enum,
    reflect_referrer_policy,
    reflect_string,
    reflect_tokens,
    reflect_url,
)
from hostobjects.idl import interface
from hostobjects.window.origins import is_about_blank

if TYPE_CHECKING:
    from hostobjects.host import HistoryHandling

_SANDBOX_TOKENS = (
    "allow-downloads allow-forms allow-modals allow-orientation-lock allow-pointer-lock allow-popups "
    "allow-popups-to-escape-sandbox allow-presentation allow-same-origin allow-scripts allow-top-navigation "
    "allow-top-navigation-by-user-activation"
)


class FrameContainer(ExposesContent, HTMLElement):
    src = reflect_url("src")
    name = reflect_string("name")
    scrolling = reflect_string("scrolling")
    frame_border = reflect_string("frameborder")
    long_desc = reflect_url("longdesc")
    margin_height = reflect_string("marginheight", null_to_empty=True)
    margin_width = reflect_string("marginwidth", null_to_empty=True)

    @property
    def inline_source(self) -> str | None:
        return None

    def after_connection(self) -> None:
        window = self.node_document.window
        if window is not None and self.content_navigable is None:
            self.content_navigable = window.navigable.create_child(self)
            self._load(is_first=True)

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        if (key == "src" and self.inline_source is None) or (key == "srcdoc" and self.local_name == "iframe"):
            self._load(is_first=False)

    def _load(self, is_first: bool) -> None:
        """https://html.spec.whatwg.org/multipage/iframe-embed-object.html#process-the-iframe-attributes"""
        frame, document = self.content_navigable, self.node_document
        if frame is None or (is_first and frame.restore()):
            return
        handling: HistoryHandling = "auto" if frame.window.has_loaded else "replace"
        if self.inline_source is not None:
            frame.navigate("about:srcdoc", document, handling, srcdoc=self.inline_source)
            return
        source = self.attrs.get("src", "").strip()
        url = (source and document.resolve_url(source)) or "about:blank"
        if is_first and is_about_blank(url):
            frame.update_history(url, None, replace=True)
            fire(self, "load")
        elif not repeats_ancestors(frame, url):
            frame.navigate(url, document, handling, referrer_policy=referrer_policy_of(self))


@interface(tags="iframe")
class HTMLIFrameElement(FrameContainer, ExposesSVG):
    exposes_name = True
    srcdoc = reflect_string("srcdoc")
    sandbox = reflect_tokens("sandbox", _SANDBOX_TOKENS)
    allow = reflect_string("allow")
    allow_fullscreen = reflect_bool("allowfullscreen")
    width = reflect_string("width")
    height = reflect_string("height")
    align = reflect_string("align")
    referrer_policy = reflect_referrer_policy()
    loading = reflect_enum("loading", "lazy eager", "auto")

    @property
    def inline_source(self) -> str | None:
        return self.attrs.get("srcdoc")


@interface(tags="frame")
class HTMLFrameElement(FrameContainer):
    no_resize = reflect_bool("noresize")
