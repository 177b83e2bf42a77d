"""Cookie files: Netscape's cookies.txt, and the JSON that browser extensions, Playwright and Selenium export."""

from __future__ import annotations

import csv
import json
import math
import re
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import webencodings

from emubrowser.errors import UsageError
from emubrowser.net.addresses import target_of
from emubrowser.net.cookies import CONTROL_CHARACTER, SAME_SITE_VALUES, Cookie, SameSite
from emubrowser.net.disk import write_private
from emubrowser.net.profiles import as_header_value

_HTTP_ONLY = "#HttpOnly_"
_FLAGS = {"true": True, "false": False}
_EXPORTED_SAME_SITE: dict[str, SameSite] = {**SAME_SITE_VALUES, "no_restriction": "none"}
_EXPIRY_KEYS = ("expirationDate", "expires", "expiry")


def load_cookies(path: str) -> list[Cookie]:
    """An error names the place in the file and never quotes it, since any field could be a secret."""
    try:
        text, _ = webencodings.decode(Path(path).expanduser().read_bytes(), "utf-8", errors="strict")
    except OSError as error:
        raise UsageError(f"cannot read the cookie file {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"the cookie file {path} is not UTF-8 or UTF-16 text; save it as UTF-8") from None

    if not text.strip():
        raise UsageError(f"the cookie file {path} is empty")
    is_json = text.lstrip().startswith(("[", "{"))
    items: list[Any] = _json_items(text, path) if is_json else re.split(r"\r\n|\r|\n", text)
    cookies = []
    for number, item in enumerate(items, 1):
        try:
            if (cookie := _from_json(item) if is_json else _from_line(item)) is not None:
                cookies.append(cookie)
        except UsageError as error:
            raise UsageError(f"{path}, {'cookie' if is_json else 'line'} {number}: {error}") from None
    return cookies


def save_cookies(cookies: Iterable[Cookie], path: str) -> None:
    """As JSON if the name ends in .json, which keeps SameSite too; otherwise as cookies.txt."""
    if path.lower().endswith(".json"):
        data = json.dumps([_to_json(cookie) for cookie in cookies], indent=1).encode() + b"\n"
    else:
        data = "".join(["# Netscape HTTP Cookie File\n", *map(_to_line, cookies)]).encode()
    destination = Path(path).expanduser()
    try:
        if destination.exists() and not destination.is_file():
            destination.write_bytes(data)  # A device or a pipe must not be replaced.
        else:
            write_private(str(destination.resolve()), data)
    except OSError as error:
        raise UsageError(f"cannot write the cookie file {path}: {error.strerror}") from None


def _from_line(line: str) -> Cookie | None:
    """https://curl.se/docs/http-cookies.html"""
    line = line.strip()
    if line.startswith('"'):  # A spreadsheet quoted it. No domain begins so, though a value may.
        line = "\t".join(_unquoted(line)).strip()
    http_only = line.startswith(_HTTP_ONLY)
    line = line.removeprefix(_HTTP_ONLY)
    if not line or line.startswith("#"):
        return None
    # Editors and web pages turn tabs into spaces.
    fields = [field.strip(" ") for field in line.split("\t", 6)] if "\t" in line else line.split(None, 6)
    if len(fields) < 6:
        raise UsageError("expected domain, subdomains, path, secure, expiry, name and value, separated by tabs")
    domain, subdomains, path, secure, expiry, name, value = (*fields, "")[:7]
    cookie = _cookie(name, value, domain, path, expiry)
    cookie.host_only = not _flag(subdomains, "the subdomains field")
    cookie.secure, cookie.http_only = _flag(secure, "the secure field"), http_only
    return cookie


def _unquoted(line: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter="\t", strict=True))
    except csv.Error:
        raise UsageError("its quotation marks do not enclose whole fields, separated by tabs") from None


def _json_items(text: str, path: str) -> list[Any]:
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}, line {error.lineno}: it is not valid JSON ({error.msg.lower()})") from None
    if isinstance(items, dict):
        items = items.get("cookies", [items])
    if not isinstance(items, list):
        raise UsageError(f"{path} must hold a list of cookies")
    return items


def _from_json(item: Any) -> Cookie:
    if not (isinstance(item, dict) and all(isinstance(item.get(key), str) for key in ("name", "value", "domain"))):
        raise UsageError("a cookie needs the strings name, value and domain")
    expiry = None if item.get("session") is True else next((item[key] for key in _EXPIRY_KEYS if key in item), None)
    cookie = _cookie(item["name"], item["value"], item["domain"], str(item.get("path") or "/"), expiry)
    host_only = item.get("hostOnly")
    cookie.host_only = not item["domain"].startswith(".") if host_only is None else _flag(host_only, "hostOnly")
    cookie.secure = _flag(item.get("secure") or False, "secure")
    cookie.http_only = _flag(item.get("httpOnly") or False, "httpOnly")
    cookie.same_site = _EXPORTED_SAME_SITE.get(str(item.get("sameSite") or "").lower())
    return cookie


def _cookie(name: str, value: str, domain: str, path: str, expiry: object) -> Cookie:
    target = target_of(
        "http://" + (f"[{domain}]" if "::" in domain and "[" not in domain else domain.strip().lstrip("."))
    )
    if target is None or "/" in domain:
        raise UsageError("the domain is not a host name")
    if not path.startswith("/"):
        raise UsageError("the path must begin with a slash")
    if CONTROL_CHARACTER.search(name + value + path) or ";" in name + value:
        raise UsageError("a cookie cannot hold a semicolon or a control character")
    name, value = as_header_value(name.strip()), as_header_value(value.strip())
    # Dated well back, but in the order of the file, so that none passes for a cookie of a login in progress.
    return Cookie(name, value, target.host, path, expires=_expiry(expiry), created=time.time() - 3600)


def _expiry(value: object) -> float | None:
    """Exporters write 0, -1 or nothing for a session cookie."""
    try:
        seconds = float(str(value or 0))
    except ValueError:
        seconds = math.nan
    if not math.isfinite(seconds):
        raise UsageError("the expiry must be a number of seconds since 1970, or 0")
    return seconds if seconds > 0 else None


def _flag(value: object, name: str) -> bool:
    if (flag := _FLAGS.get(str(value).lower())) is None:
        raise UsageError(f"{name} must be TRUE or FALSE")
    return flag


def _to_line(cookie: Cookie) -> str:
    exported = _to_json(cookie)
    domain = (_HTTP_ONLY if cookie.http_only else "") + exported["domain"]
    subdomains, secure = str(not cookie.host_only).upper(), str(cookie.secure).upper()
    fields = [domain, subdomains, cookie.path, secure, str(int(cookie.expires or 0)), exported["name"]]
    return "\t".join([*(field.replace("\t", " ") for field in fields), exported["value"]]) + "\n"


def _to_json(cookie: Cookie) -> dict[str, Any]:
    """Playwright's form."""
    same_site = {} if cookie.same_site is None else {"sameSite": cookie.same_site.title()}
    return {
        "name": cookie.name.encode("latin-1", "replace").decode("utf-8", "replace"),
        "value": cookie.value.encode("latin-1", "replace").decode("utf-8", "replace"),
        "domain": cookie.domain if cookie.host_only else "." + cookie.domain,
        "path": cookie.path,
        "expires": -1 if cookie.expires is None else cookie.expires,
        "httpOnly": cookie.http_only,
        "secure": cookie.secure,
        **same_site,
    }
