"""Serve pages to other programs: the Seaflower and Seastar protocols, an HTTP API and an inspector page."""

from __future__ import annotations

import argparse
import gc
import os
import resource
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from emubrowser.cli import exit_status
from emubrowser.cli.options import add_options, add_settings, settings_from
from emubrowser.cli.serve_options import add_config_file, port_number
from emubrowser.cli.streams import say
from emubrowser.errors import UsageError, require_extra
from emubrowser.serve.config import Config, load_config
from emubrowser.serve.limits import Limits
from emubrowser.settings import Settings

_EXTRA = ("fastapi", "uvicorn", "prometheus_client")
_NOT_FOR_A_SERVER = ("headers", "method", "body", "auth", "auth_origin", "cookies", "cookie_jar", "local_files")
"""Clients choose the URLs, so they could send the operator's logins anywhere."""
_ALLOCATIONS_BETWEEN_COLLECTIONS = 2000
_OPEN_FILES = 65_536


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options]"
    add = parser.add_argument
    add("--host", default="127.0.0.1", metavar="ADDRESS", help="where to listen (default: %(default)s)")
    for name, port in Config().ports.items():
        text = f"0 for any free port (default: {port}, or what `emubrowser ctl` set)"
        add(f"--{name}-port", type=port_number, metavar="PORT", help=text)
        add(f"--no-{name}", dest=name, action="store_false", help="do not serve this protocol")
    add("--token-file", metavar="FILE", help="HTTP clients must send the token in this file, or in EMUBROWSER_TOKEN")
    text = "take Seaflower and Seastar clients only from this address or network, such as 10.0.0.0/8"
    add("--allow-from", action="append", default=[], metavar="NETWORK", help=text)
    add("--workers", type=int, metavar="COUNT", help="the most worker processes (default: one for each core)")
    add_config_file(parser)

    add_options(parser, "limits", Limits)
    add_settings(parser, without=_NOT_FOR_A_SERVER)


def run(arguments: argparse.Namespace) -> int:
    for module in _EXTRA:
        require_extra(module, "serve", "serve")
    from emubrowser.serve.access import Access
    from emubrowser.workers.local import LocalExecutor

    config = load_config(arguments.config)
    ports = _ports(arguments, config)
    access = Access(arguments.host, ports, _token(arguments.token_file), arguments.allow_from)
    settings = server_settings(arguments, config, access.is_exposed)
    limits = Limits(**{name: value for name, value in vars(arguments).items() if name in Limits.__dataclass_fields__})
    warm = config.warm if arguments.workers is None else min(config.warm, arguments.workers)
    with suppress(ValueError):  # Some systems allow less than they say.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, _OPEN_FILES), most))

    # First, so that the workers have neither our sockets nor the web framework.
    with closing(LocalExecutor(settings, workers=arguments.workers, least_workers=warm, may_fork=True)) as executor:
        import asyncio

        from emubrowser.serve.server import serve
        from emubrowser.serve.service import Service

        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        asyncio.run(serve(Service(settings, executor, access, limits), ports, warm, config.capture_wait, say))
    return exit_status.RENDERED


def _ports(arguments: argparse.Namespace, config: Config) -> dict[str, int]:
    given = {name: getattr(arguments, f"{name}_port") for name in config.ports if getattr(arguments, name)}
    if not given:
        raise UsageError("every protocol is turned off, so there is nothing to serve")
    return {name: config.ports[name] if port is None else port for name, port in given.items()}


def _token(path: str | None) -> str | None:
    if path is None:
        return os.environ.get("EMUBROWSER_TOKEN")
    try:
        return Path(path).read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None


def server_settings(arguments: argparse.Namespace, config: Config, is_exposed: bool) -> Settings:
    settings = settings_from(arguments)
    return replace(
        settings,
        local_files=False,
        public_only=settings.public_only or (is_exposed and not settings.allow_private),
        proxy=config.proxy if settings.proxy is None else settings.proxy,
    )
