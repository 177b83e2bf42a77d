"""Keys for HMAC, the only keyed algorithm. https://w3c.github.io/webcrypto/#hmac"""

from __future__ import annotations

import hashlib
import hmac

from hostobjects.crypto import Algorithm, SubtleCrypto, digest_name, later
from hostobjects.idl import Current, DOMException, Partial, PlatformObject, Promise, Readonly, UnsignedShort, interface
from hostobjects.window.scope import GlobalScope

_USAGES = ("sign", "verify")


class KeyParameters(Algorithm, total=False):
    hash: Algorithm | str
    length: UnsignedShort


@interface(exposed="all")
class CryptoKey(PlatformObject):
    type: Readonly[str] = "secret"
    extractable: Readonly[bool]
    algorithm: Readonly[object]
    usages: Readonly[object]

    def __init__(self, secret: bytes, digest: str, extractable: bool, usages: list[str]) -> None:
        if not usages or not set(usages) <= set(_USAGES):
            raise DOMException("an HMAC key is for signing or verifying", "SyntaxError")
        if not secret:
            raise DOMException("the key is empty", "DataError")
        self.secret, self.digest, self.extractable = secret, digest, extractable
        self.usages = self._allowed = [each for each in _USAGES if each in usages]
        self.algorithm = {"name": "HMAC", "hash": {"name": f"SHA-{digest[3:]}"}, "length": len(secret) * 8}

    def cloned(self, scope: GlobalScope) -> CryptoKey:
        return CryptoKey(self.secret, self.digest, self.extractable, self._allowed)

    def signature(self, algorithm: Algorithm | str, usage: str, data: bytes) -> bytes:
        _check_is_hmac(algorithm)
        if usage not in self._allowed:
            raise DOMException(f"the key may not be used to {usage}", "InvalidAccessError")
        return hmac.digest(self.secret, data, self.digest)


def _check_is_hmac(algorithm: Algorithm | str) -> None:
    if (name := algorithm if isinstance(algorithm, str) else algorithm["name"]).upper() != "HMAC":
        raise DOMException(f"the algorithm {name[:100]!r} is not supported", "NotSupportedError")


def _check_is_raw(format: str) -> None:
    if format != "raw":
        raise DOMException(f"the key format {format[:100]!r} is not supported", "NotSupportedError")


def _digest_of(algorithm: KeyParameters | str) -> str:
    _check_is_hmac(algorithm)
    if isinstance(algorithm, str) or "hash" not in algorithm:
        raise TypeError("HMAC needs a hash")
    return digest_name(algorithm["hash"])


subtle = Partial("SubtleCrypto")


@subtle.method
def import_key(
    self: SubtleCrypto,
    scope: Current[GlobalScope],
    format: str,
    data: object,
    algorithm: KeyParameters | str,
    extractable: bool,
    usages: list[str],
) -> Promise:
    digest = _digest_of(algorithm)
    _check_is_raw(format)
    return later(scope, CryptoKey(scope.realm.convert(data, bytes), digest, extractable, usages))


@subtle.method
def generate_key(
    self: SubtleCrypto, scope: Current[GlobalScope], algorithm: KeyParameters, extractable: bool, usages: list[str]
) -> Promise:
    digest = _digest_of(algorithm)
    size = algorithm.get("length", hashlib.new(digest).block_size * 8) // 8
    return later(scope, CryptoKey(scope.agent.random_bytes(size), digest, extractable, usages))


@subtle.method
def export_key(self: SubtleCrypto, scope: Current[GlobalScope], format: str, key: CryptoKey) -> Promise:
    _check_is_raw(format)
    if not key.extractable:
        raise DOMException("the key is not extractable", "InvalidAccessError")
    return later(scope, key.secret)


@subtle.method
def sign(
    self: SubtleCrypto, scope: Current[GlobalScope], algorithm: Algorithm | str, key: CryptoKey, data: bytes
) -> Promise:
    return later(scope, key.signature(algorithm, "sign", data))


@subtle.method
def verify(
    self: SubtleCrypto,
    scope: Current[GlobalScope],
    algorithm: Algorithm | str,
    key: CryptoKey,
    signature: bytes,
    data: bytes,
) -> Promise:
    return later(scope, hmac.compare_digest(key.signature(algorithm, "verify", data), signature))
