"""Secret keys, and signing and deriving with them. https://w3c.github.io/webcrypto/#subtlecrypto-interface"""

from __future__ import annotations

import base64
import hashlib
import hmac
from contextlib import suppress
from typing import Any, TypedDict

from hostobjects.crypto import Algorithm, SubtleCrypto, digest_name
from hostobjects.idl import (
    Current,
    DOMException,
    Partial,
    PlatformObject,
    Promise,
    Readonly,
    UnsignedLong,
    UnsignedShort,
    interface,
)
from hostobjects.window.scope import GlobalScope

_USAGES = {
    "HMAC": ("sign", "verify"),
    **dict.fromkeys(["AES-CBC", "AES-CTR", "AES-GCM"], ("encrypt", "decrypt", "wrapKey", "unwrapKey")),
    **dict.fromkeys(["PBKDF2", "HKDF"], ("deriveKey", "deriveBits")),
}
_MOST_HASHES = 5_000_000
"""Nothing can interrupt a derivation."""


class Parameters(Algorithm, total=False):
    """Those of all the algorithms."""

    additional_data: bytes
    counter: bytes
    hash: Algorithm | str
    info: bytes
    iterations: UnsignedLong
    iv: bytes
    length: UnsignedShort
    salt: bytes
    tag_length: UnsignedShort


class JsonWebKey(TypedDict, total=False):
    k: str
    kty: str


def normalized(algorithm: Parameters | str) -> Parameters:
    parameters = Parameters(name=algorithm) if isinstance(algorithm, str) else algorithm
    if (name := parameters["name"].upper()) not in _USAGES:
        raise DOMException(f"the algorithm {name[:100]!r} is not supported", "NotSupportedError")
    return parameters | {"name": name}


def required(parameters: Parameters, member: str) -> Any:
    if (value := parameters.get(member)) is None:
        raise TypeError(f"{parameters['name']} needs {member!r}")
    return value


@interface(exposed="all")
class CryptoKey(PlatformObject):
    type: Readonly[str] = "secret"
    extractable: Readonly[bool]
    algorithm: Readonly[object]
    usages: Readonly[object]

    def __init__(self, secret: bytes, parameters: Parameters, extractable: bool, usages: list[str]) -> None:
        self.name, self._parameters = (name := parameters["name"]), parameters
        self.digest = digest_name(required(parameters, "hash")) if name == "HMAC" else ""
        is_for_deriving = "deriveKey" in _USAGES[name]
        if not usages or not set(usages) <= set(_USAGES[name]) or (is_for_deriving and extractable):
            raise DOMException(f"a key for {name} cannot be used in this way", "SyntaxError")
        if not is_for_deriving and not (secret if self.digest else len(secret) in (16, 32)):
            raise DOMException(f"a key for {name} cannot have {len(secret)} bytes", "DataError")
        self.secret, self.extractable = secret, extractable
        self.usages = self._allowed = [each for each in _USAGES[name] if each in usages]
        self.algorithm = {
            "name": name,
            **({"hash": {"name": f"SHA-{self.digest[3:]}"}} if self.digest else {}),
            **({} if is_for_deriving else {"length": len(secret) * 8}),
        }

    def cloned(self, scope: GlobalScope) -> CryptoKey:
        return CryptoKey(self.secret, self._parameters, self.extractable, self._allowed)

    def permit(self, algorithm: Parameters | str, usage: str) -> Parameters:
        parameters = normalized(algorithm)
        if parameters["name"] != self.name or usage not in self._allowed:
            raise DOMException(f"the key may not be used to {usage} with {parameters['name']}", "InvalidAccessError")
        return parameters

    def signature(self, algorithm: Parameters | str, usage: str, data: bytes) -> bytes:
        self.permit(algorithm, usage)
        return hmac.digest(self.secret, data, self.digest)

    def derived(self, algorithm: Parameters | str, usage: str, bits: int | None) -> bytes:
        parameters = self.permit(algorithm, usage)
        digest, salt = digest_name(required(parameters, "hash")), required(parameters, "salt")
        if bits is None or bits % 8:
            raise DOMException("the length must be a multiple of 8 bits", "OperationError")
        blocks = -(-bits // 8 // hashlib.new(digest).digest_size)
        if self.name == "PBKDF2":
            if not 0 < (iterations := required(parameters, "iterations")) <= _MOST_HASHES // (blocks or 1):
                raise DOMException(f"the key must take from 1 to {_MOST_HASHES} iterations", "OperationError")
            return hashlib.pbkdf2_hmac(digest, self.secret, salt, iterations, bits // 8) if bits else b""
        if blocks > 255:
            raise DOMException("HKDF cannot make so many bits", "OperationError")
        from cryptography.hazmat.primitives import hashes
        from cryptography.hazmat.primitives.kdf.hkdf import HKDF

        return HKDF(getattr(hashes, digest.upper())(), bits // 8, salt, required(parameters, "info")).derive(
            self.secret
        )


def _key_bits(parameters: Parameters) -> int:
    if parameters["name"] == "HMAC":
        return parameters.get("length", hashlib.new(digest_name(required(parameters, "hash"))).block_size * 8)
    if (bits := required(parameters, "length")) not in (128, 256):
        raise DOMException("an AES key has 128 or 256 bits", "OperationError")
    return int(bits)


def _is_jwk(format: str) -> bool:
    if format not in ("raw", "jwk"):
        raise DOMException(f"the key format {format[:100]!r} is not supported", "NotSupportedError")
    return format == "jwk"


def _secret_in(key: JsonWebKey) -> bytes:
    with suppress(ValueError):
        if key.get("kty") == "oct" and "k" in key:
            return base64.urlsafe_b64decode(key["k"] + "==")
    raise DOMException("the JSON Web Key does not hold a secret key", "DataError")


subtle = Partial("SubtleCrypto")


@subtle.method
def import_key(
    self: SubtleCrypto,
    scope: Current[GlobalScope],
    format: str,
    data: object,
    algorithm: Parameters | str,
    extractable: bool,
    usages: list[str],
) -> Promise:
    parameters, convert = normalized(algorithm), scope.realm.convert
    secret = _secret_in(convert(data, JsonWebKey)) if _is_jwk(format) else convert(data, bytes)
    return scope.resolved_in_a_task(CryptoKey(secret, parameters, extractable, usages))


@subtle.method
def generate_key(
    self: SubtleCrypto, scope: Current[GlobalScope], algorithm: Parameters, extractable: bool, usages: list[str]
) -> Promise:
    secret = scope.agent.random_bytes(_key_bits(parameters := normalized(algorithm)) // 8)
    return scope.resolved_in_a_task(CryptoKey(secret, parameters, extractable, usages))


@subtle.method
def export_key(self: SubtleCrypto, scope: Current[GlobalScope], format: str, key: CryptoKey) -> Promise:
    is_jwk = _is_jwk(format)
    if not key.extractable:
        raise DOMException("the key is not extractable", "InvalidAccessError")
    if not is_jwk:
        return scope.resolved_in_a_task(key.secret)
    name = f"HS{key.digest[3:]}" if key.digest else f"A{len(key.secret) * 8}{key.name[4:]}"
    secret = base64.urlsafe_b64encode(key.secret).decode().rstrip("=")
    return scope.resolved_in_a_task({"alg": name, "ext": True, "k": secret, "key_ops": key.usages, "kty": "oct"})


@subtle.method
def derive_bits(
    self: SubtleCrypto,
    scope: Current[GlobalScope],
    algorithm: Parameters | str,
    key: CryptoKey,
    length: UnsignedLong | None = None,
) -> Promise:
    return scope.resolved_in_a_task(key.derived(algorithm, "deriveBits", length))


@subtle.method
def derive_key(
    self: SubtleCrypto,
    scope: Current[GlobalScope],
    algorithm: Parameters | str,
    key: CryptoKey,
    derived: Parameters,
    extractable: bool,
    usages: list[str],
) -> Promise:
    secret = key.derived(algorithm, "deriveKey", _key_bits(parameters := normalized(derived)))
    return scope.resolved_in_a_task(CryptoKey(secret, parameters, extractable, usages))


@subtle.method
def sign(
    self: SubtleCrypto, scope: Current[GlobalScope], algorithm: Parameters | str, key: CryptoKey, data: bytes
) -> Promise:
    return scope.resolved_in_a_task(key.signature(algorithm, "sign", data))


@subtle.method
def verify(
    self: SubtleCrypto,
    scope: Current[GlobalScope],
    algorithm: Parameters | str,
    key: CryptoKey,
    signature: bytes,
    data: bytes,
) -> Promise:
    return scope.resolved_in_a_task(hmac.compare_digest(key.signature(algorithm, "verify", data), signature))
