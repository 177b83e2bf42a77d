"""The flags that `serve`, `seaflower` and `ctl` share."""

from __future__ import annotations

import argparse
from pathlib import Path

from emubrowser.serve.config import default_path


def add_config_file(parser: argparse.ArgumentParser) -> None:
    text = "the settings that `emubrowser ctl` keeps (default: ~/.config/emubrowser/serve.json)"
    parser.add_argument("--config", type=Path, default=default_path(), metavar="FILE", help=text)


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number")
    return int(text)
