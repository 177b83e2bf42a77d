"""Random values. `crypto.subtle` is absent. https://w3c.github.io/webcrypto/#crypto-interface"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.idl import Current, DOMException, Partial, PlatformObject, ScriptObject, interface, method, same_object
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.host import Agent

global_scope = Partial("Window", "WorkerGlobalScope")
_MAX_RANDOM_BYTES = 2**16


@global_scope.getter
@same_object
def crypto(self: GlobalScope) -> Crypto:
    return Crypto()


def random_uuid(agent: Agent) -> str:
    from uuid import UUID

    return str(UUID(bytes=agent.random_bytes(16), version=4))


@interface(exposed="all")
class Crypto(PlatformObject):
    @method
    def get_random_values(self, scope: Current[GlobalScope], array: ScriptObject) -> ScriptObject:
        from hostobjects.streams.views import View

        view = View.of(scope.realm, array)
        if "int" not in view.kind.lower():
            raise DOMException(f"a {view.kind} does not hold integers", "TypeMismatchError")
        if view.length > _MAX_RANDOM_BYTES:
            raise DOMException(f"the array is larger than {_MAX_RANDOM_BYTES} bytes", "QuotaExceededError")
        scope.realm.write_bytes(array, scope.agent.random_bytes(view.length))
        return array

    @method
    def random_uuid(self, scope: Current[GlobalScope]) -> str:
        return random_uuid(scope.agent)
