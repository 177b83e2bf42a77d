"""A progress bar, for a terminal only."""

from __future__ import annotations

import sys
from typing import Any, Self

from emubrowser.records.account import Account
from emubrowser.settings import describe_size


class Progress:
    def __init__(self, account: Account, total: int | None, is_wanted: bool = True, done_before: int = 0) -> None:
        self._account, self._done_before = account, done_before
        self._bar: Any = None
        if is_wanted and sys.stderr is not None and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(total=total, initial=done_before, unit=" pages", leave=False, dynamic_ncols=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def update(self, total: int | None = None) -> None:
        """Show the account as it is now."""
        bar, account = self._bar, self._account
        if bar is not None:
            bar.total = total or bar.total
            bar.set_postfix_str(f"{account.failed:,} failed, {describe_size(account.wire_bytes)}", refresh=False)
            bar.update(self._done_before + account.pages - bar.n)
