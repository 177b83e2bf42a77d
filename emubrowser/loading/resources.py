"""What the pages of one browser share."""

from __future__ import annotations

from copy import copy
from functools import cached_property, partial
from typing import TYPE_CHECKING

from emubrowser.loading.memory import prepare_for_cap
from emubrowser.loading.threads import ThreadPool
from emubrowser.loading.turns import Turns
from emubrowser.net.client import Client
from emubrowser.net.disk import cache_folder

if TYPE_CHECKING:
    from emubrowser.engine.bytecode import BytecodeCache
    from emubrowser.settings import Settings
    from hostobjects.host import Device
    from hostobjects.window.storage import StorageArea

# More than the engine's stack limit. The default is far smaller on some systems.
_PAGE_STACK_BYTES = 16 << 20


class Resources:
    def __init__(self, client: Client) -> None:
        prepare_for_cap()
        self.client, self.settings = client, client.settings
        self.page_threads = ThreadPool("emubrowser page", 1024, _PAGE_STACK_BYTES)
        self.network_threads = ThreadPool("emubrowser network", 64, 1 << 20)
        self.turns = Turns()
        self.local_storage: dict[str, StorageArea] = {}
        self.session_storage: dict[str, StorageArea] | None = None
        """For a page that goes on where another left off. Otherwise each page has its own."""
        self._shared = self

    def for_page(self, settings: Settings | None = None, shares_storage: bool = True) -> Resources:
        """The same caches and threads. The network options of `settings` are ignored, since the client has its own."""
        resources = copy(self)
        if settings is not None:
            resources.settings = settings
            vars(resources).pop("device", None)
        if not shares_storage:
            resources.local_storage = {}
        return resources

    @cached_property
    def device(self) -> Device:
        from emubrowser.loading.device import device_for

        if self._shared is not self and self.settings is self._shared.settings:
            return self._shared.device
        return device_for(self.settings)

    @cached_property
    def bytecode(self) -> BytecodeCache:
        from emubrowser.engine.bytecode import BytecodeCache

        if self._shared is not self:
            return self._shared.bytecode
        return BytecodeCache(partial(cache_folder, self.settings))

    def close(self) -> None:
        self.page_threads.close()
        self.network_threads.close()
        self.client.close()
