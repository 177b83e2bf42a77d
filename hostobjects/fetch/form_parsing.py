"""A submitted form, read back from a body. https://fetch.spec.whatwg.org/#dom-body-formdata"""

from __future__ import annotations

from collections.abc import Iterator

from hostobjects.files.blob import File
from hostobjects.forms.form_data import FormData
from hostobjects.mime import MimeType, parse_parameters
from hostobjects.url_api import urlencoded


def parse_form(data: bytes, mime: MimeType | None, now: int) -> FormData:
    form = FormData()
    if mime is not None and mime.essence == "application/x-www-form-urlencoded":
        form.entries.extend(urlencoded.parse(data))
    elif mime is not None and mime.essence == "multipart/form-data" and "boundary" in mime.parameters:
        form.entries.extend(_entry(part, now) for part in _parts(data, mime.parameters["boundary"].encode("latin-1")))
    else:
        raise TypeError("the body's Content-Type is not that of a form")
    return form


def _parts(data: bytes, boundary: bytes) -> Iterator[bytes]:
    """https://www.rfc-editor.org/rfc/rfc2046#section-5.1.1"""
    for part in (b"\r\n" + data).split(b"\r\n--" + boundary)[1:]:
        if part.startswith(b"--") and part[2:].lstrip(b" \t")[:2] in (b"", b"\r\n"):
            return
        if not (part := part.lstrip(b" \t")).startswith(b"\r\n"):
            break
        yield part
    raise TypeError("the multipart body is malformed or cut short")


def _entry(part: bytes, now: int) -> tuple[str, str | File]:
    head, separator, content = part.partition(b"\r\n\r\n")
    lines = (line.partition(":") for line in head.decode("latin-1").split("\r\n"))
    headers = {name.strip().lower(): value.strip() for name, _, value in lines}
    disposition = headers.get("content-disposition", "")
    # A form's names are not backslash-escaped, as other quoted parameters are.
    parameters = parse_parameters(disposition.replace("\\", "\\\\"))
    if not separator or not disposition.lower().startswith("form-data") or "name" not in parameters:
        raise TypeError("a part of the multipart body has no name")
    name = _as_utf8(parameters["name"])
    if "filename" not in parameters:
        return name, content.decode("utf-8", "replace")
    return name, File(content, _as_utf8(parameters["filename"]), headers.get("content-type", "text/plain"), now)


def _as_utf8(name: str) -> str:
    return name.encode("latin-1").decode("utf-8", "replace")
