"""The settings that `emubrowser ctl` keeps for `emubrowser serve`, under the names that Seaflower gave them."""

from __future__ import annotations

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from emubrowser.errors import EmuBrowserError, UsageError

_VERSION = 1
NUMBERS = {
    "port": ("seaflower_port", 1, 65535),
    "seastarPort": ("seastar_port", 1, 65535),
    "httpPort": ("http_port", 1, 65535),
    "vxsmin": ("warm", 1, 256),
    "captureWaitTime": ("capture_wait", 0, 86_400),
}
"""Each name with its field, its least value and its greatest."""


@dataclass(frozen=True)
class Config:
    seaflower_port: int = 4050
    seastar_port: int = 6373
    http_port: int = 8050
    warm: int = 1
    capture_wait: int = 0
    proxy: str | None = None

    def __post_init__(self) -> None:
        for name, (field, least, most) in NUMBERS.items():
            value = getattr(self, field)
            if type(value) is not int or not least <= value <= most:
                raise UsageError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
        if not isinstance(self.proxy, str | None):
            raise UsageError("proxy must be a URL")

    @property
    def ports(self) -> dict[str, int]:
        return {"seaflower": self.seaflower_port, "seastar": self.seastar_port, "http": self.http_port}


def default_path() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config", "emubrowser", "serve.json").expanduser()


def load_config(path: Path) -> Config:
    try:
        stored = json.loads(path.read_bytes())
    except FileNotFoundError:
        return Config()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise UsageError(f"{path} is not JSON ({error}); mend it or remove it") from None
    if not isinstance(stored, dict) or stored.pop("version", None) != _VERSION:
        raise UsageError(f"{path} is not a settings file of version {_VERSION}; remove it, or upgrade emubrowser")
    if unknown := stored.keys() - Config.__dataclass_fields__:
        raise UsageError(f"{path}: there is no setting called {min(unknown)}")
    try:
        return Config(**stored)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def save_config(config: Config, path: Path) -> None:
    from emubrowser.net.disk import write_private

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_private(str(path), json.dumps({"version": _VERSION, **asdict(config)}, indent=2).encode(), b"\n")
    except OSError as error:
        raise EmuBrowserError(f"cannot write {path}: {error.strerror}") from None
