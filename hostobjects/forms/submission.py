"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-submission-algorithm"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.encoding import charsets
from hostobjects.events.dispatch import dispatch
from hostobjects.events.simple import SubmitEvent
from hostobjects.forms.button import URLENCODED
from hostobjects.forms.control import Entries
from hostobjects.forms.encoding import encode_multipart, encode_plain, encode_urlencoded
from hostobjects.forms.form_data import entries_of
from hostobjects.html.dialog import HTMLDialogElement
from hostobjects.html.element import HTMLElement, nearest
from hostobjects.html.hyperlink import referrer_policy_of
from hostobjects.html.metadata import default_target
from hostobjects.html.tasks import queue_element_task
from hostobjects.idl import UNDEFINED
from hostobjects.infra import ascii_lower, split_on_whitespace

if TYPE_CHECKING:
    from hostobjects.forms.form import HTMLFormElement


def _can_submit(form: HTMLFormElement) -> bool:
    window = form.node_document.window
    if window is None or not window.navigable.permits("allow-forms"):
        return False
    return form.is_connected and not form.is_building_entries


def _setting(form: HTMLFormElement, submitter: HTMLElement | None, key: str) -> str | None:
    own = form.attrs.get(key)
    return own if submitter is None else submitter.attrs.get(f"form{key}", own)


def submit_if_allowed(form: HTMLFormElement, submitter: HTMLElement | None) -> None:
    """Submit as a user does: the constraints and the `submit` event can stop it."""
    if not _can_submit(form) or form.is_firing_submit:
        return
    form.is_firing_submit = True
    try:
        is_valid = _setting(form, submitter, "novalidate") is not None or form.report_validity()
        proceeds = is_valid and dispatch(
            form, SubmitEvent("submit", bubbles=True, cancelable=True, submitter=submitter)
        )
    finally:
        form.is_firing_submit = False
    if proceeds:
        if form.planned_target is not None:
            form.planned_target.stop()
        submit(form, submitter)


def _pick_encoding(form: HTMLFormElement) -> str:
    labels = split_on_whitespace(form.attrs.get("accept-charset", "").replace(",", " "))
    return charsets.output_encoding(next(filter(None, map(charsets.lookup, labels)), form.node_document.encoding))


def _request_body(entries: Entries, enctype: str, encoding: str) -> tuple[bytes, str]:
    if enctype == "multipart/form-data":
        return encode_multipart(entries, encoding)
    if enctype == "text/plain":
        return encode_plain(entries, encoding), enctype
    return encode_urlencoded(entries, encoding).encode(), URLENCODED


def _close_dialog(form: HTMLFormElement, submitter: Any) -> None:
    if (dialog := nearest(form, HTMLDialogElement)) is not None:
        if submitter is None:
            dialog.close()
        else:
            dialog.close("0,0" if submitter.type == "image" else submitter.attrs.get("value", UNDEFINED))


def submit(form: HTMLFormElement, submitter: HTMLElement | None) -> None:
    if not _can_submit(form):
        return
    document, encoding = form.node_document, _pick_encoding(form)
    entries = entries_of(form, submitter, encoding)
    method = ascii_lower(_setting(form, submitter, "method") or "")
    if method == "dialog":
        _close_dialog(form, submitter)
        return
    url = document.resolve_url(_setting(form, submitter, "action") or document.url)
    if url is None or document.window is None or not form.is_connected:
        return
    body = content_type = None
    if method == "post":
        if url.startswith(("http:", "https:")):
            body, content_type = _request_body(
                entries, ascii_lower(_setting(form, submitter, "enctype") or ""), encoding
            )
    elif not url.startswith(("javascript:", "ftp:")):
        address, hash, fragment = url.partition("#")
        url = f"{address.partition('?')[0]}?{encode_urlencoded(entries, encoding)}{hash}{fragment}"
    navigable = document.window.navigable.choose(_setting(form, submitter, "target") or default_target(document))
    if navigable is not None:
        # Departure: no task comes first. As in Chromium, a frame follows the last navigation that was asked of it.
        replaces = navigable.document is document and not document.window.has_loaded
        navigable.navigate(
            url,
            document,
            "replace" if replaces else "auto",
            body=body,
            content_type=content_type,
            referrer_policy=referrer_policy_of(form),
        )
        form.planned_target = navigable
        queue_element_task(form, lambda: setattr(form, "planned_target", None))
