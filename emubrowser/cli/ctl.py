"""Show or change the settings of `emubrowser serve`, or tell whether it is running."""

from __future__ import annotations

import argparse
import re
from dataclasses import replace
from typing import Any

from emubrowser.cli import exit_status
from emubrowser.cli.serve_options import add_config_file, port_number
from emubrowser.cli.streams import say, write_stdout
from emubrowser.errors import UsageError
from emubrowser.serve.client import address_of, is_serving
from emubrowser.serve.config import NUMBERS, Config, load_config, save_config

_WORDS = "list | status | set NAME NUMBER | proxy on IP PORT | proxy off"
_NOT_RUNNING = 3
"""As `service NAME status` has it."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = f"%(prog)s {_WORDS}"
    parser.add_argument("words", nargs="+", metavar="WORD", help=f"the names to set are {', '.join(NUMBERS)}")
    parser.add_argument("--host", default="127.0.0.1", help="where `status` looks (default: %(default)s)")
    add_config_file(parser)


def run(arguments: argparse.Namespace) -> int:
    config = load_config(arguments.config)
    match arguments.words:
        case ["list"]:
            numbers = "".join(f"{name} {getattr(config, field)}\n" for name, (field, *_) in NUMBERS.items())
            write_stdout(f"{numbers}proxy {config.proxy or 'off'}\n")
            return exit_status.RENDERED
        case ["status"]:
            return _show_status(config, arguments.host)
        case ["set", name, value]:
            config = _with_number(config, name, value)
        case ["proxy", "on", host, port]:
            config = replace(config, proxy=_proxy_url(host, port))
        case ["proxy", "off"]:
            config = replace(config, proxy=None)
        case _:
            raise UsageError(f"ctl takes {_WORDS}")
    save_config(config, arguments.config)
    say(f"saved in {arguments.config}; it takes effect when the server next starts")
    return exit_status.RENDERED


def _show_status(config: Config, host: str) -> int:
    running = {name: is_serving(name, host, port) for name, port in config.ports.items()}
    for name, port in config.ports.items():
        write_stdout(f"{name} is {'running' if running[name] else 'not running'} on {address_of(host, port)}\n")
    return exit_status.RENDERED if any(running.values()) else _NOT_RUNNING


def _with_number(config: Config, name: str, value: str) -> Config:
    if name not in NUMBERS:
        cause = "has no counterpart here" if name in ("rcj", "vxsmax") else "is not a setting"
        raise UsageError(f"{name} {cause}; choose from {', '.join(NUMBERS)}")
    change: dict[str, Any] = {NUMBERS[name][0]: int(value) if re.fullmatch("[0-9]{1,18}", value) else value}
    return replace(config, **change)


def _proxy_url(host: str, port: str) -> str:
    if not re.fullmatch(r"[-.\w]+|[0-9a-fA-F:.]+", host, re.ASCII):
        raise UsageError("the proxy must be an IP address or a host name; for a login, use serve's --proxy")
    try:
        return "http://" + address_of(host, port_number(port))
    except argparse.ArgumentTypeError as error:
        raise UsageError(str(error)) from None
