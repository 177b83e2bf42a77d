"""Random values and digests. https://w3c.github.io/webcrypto/#crypto-interface"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from hostobjects.idl import (
    UNDEFINED,
    Current,
    DOMException,
    Partial,
    PlatformObject,
    Promise,
    Readonly,
    ScriptObject,
    Undefined,
    interface,
    method,
    same_object,
)
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.host import Agent

global_scope = Partial("Window", "WorkerGlobalScope")
_MAX_RANDOM_BYTES = 2**16
_DIGESTS = ("sha-1", "sha-256", "sha-384", "sha-512")


@global_scope.getter
@same_object
def crypto(self: GlobalScope) -> Crypto:
    return Crypto(SubtleCrypto() if self.is_secure_context else UNDEFINED)


def random_uuid(agent: Agent) -> str:
    from uuid import UUID

    return str(UUID(bytes=agent.random_bytes(16), version=4))


@interface(exposed="all")
class Crypto(PlatformObject):
    subtle: Readonly[object]

    def __init__(self, subtle: SubtleCrypto | Undefined) -> None:
        self.subtle = subtle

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


class Algorithm(TypedDict):
    name: str


@interface(exposed="all")
class SubtleCrypto(PlatformObject):
    """crypto_keys.py and crypto_ciphers.py add the operations that take a key."""

    @method
    def digest(self, scope: Current[GlobalScope], algorithm: Algorithm | str, data: bytes) -> Promise:
        import hashlib

        return scope.resolved_in_a_task(hashlib.new(digest_name(algorithm), data).digest())


def digest_name(algorithm: Algorithm | str) -> str:
    """As hashlib spells it."""
    name = (algorithm if isinstance(algorithm, str) else algorithm["name"]).lower()
    if name not in _DIGESTS:
        raise DOMException(f"{name!r} is not a digest algorithm", "NotSupportedError")
    return name.replace("-", "")
