"""AES in its CBC, CTR and GCM modes. https://w3c.github.io/webcrypto/#aes-ctr and the sections after it."""

from __future__ import annotations

from hostobjects.crypto import SubtleCrypto
from hostobjects.crypto_keys import CryptoKey, Parameters, required
from hostobjects.idl import Current, DOMException, Partial, Promise
from hostobjects.window.scope import GlobalScope

_BLOCK = 16
_TAG_BITS = (32, 64, 96, 104, 112, 120, 128)

subtle = Partial("SubtleCrypto")


@subtle.method
def encrypt(
    self: SubtleCrypto, scope: Current[GlobalScope], algorithm: Parameters | str, key: CryptoKey, data: bytes
) -> Promise:
    return scope.resolved_in_a_task(_crypt(key.permit(algorithm, "encrypt"), key.secret, data, encrypts=True))


@subtle.method
def decrypt(
    self: SubtleCrypto, scope: Current[GlobalScope], algorithm: Parameters | str, key: CryptoKey, data: bytes
) -> Promise:
    return scope.resolved_in_a_task(_crypt(key.permit(algorithm, "decrypt"), key.secret, data, encrypts=False))


def _crypt(parameters: Parameters, secret: bytes, data: bytes, encrypts: bool) -> bytes:
    from cryptography.exceptions import InvalidTag

    mode = {"AES-CBC": _cbc, "AES-CTR": _ctr, "AES-GCM": _gcm}[parameters["name"]]
    try:
        return mode(parameters, secret, data, encrypts)
    except (ValueError, InvalidTag) as error:
        raise DOMException(str(error), "OperationError") from None


def _cbc(parameters: Parameters, secret: bytes, data: bytes, encrypts: bool) -> bytes:
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
    from cryptography.hazmat.primitives.padding import PKCS7

    cipher, padding = Cipher(algorithms.AES(secret), modes.CBC(required(parameters, "iv"))), PKCS7(_BLOCK * 8)
    for stage in (padding.padder(), cipher.encryptor()) if encrypts else (cipher.decryptor(), padding.unpadder()):
        data = stage.update(data) + stage.finalize()
    return data


def _ctr(parameters: Parameters, secret: bytes, data: bytes, encrypts: bool) -> bytes:
    """Only the last `length` bits count up, and they wrap round."""
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

    counter, bits = required(parameters, "counter"), required(parameters, "length")
    if len(counter) != _BLOCK or not 0 < bits <= _BLOCK * 8 or len(data) > _BLOCK << bits:
        raise ValueError("the counter does not fit")
    count = int.from_bytes(counter) % (1 << bits)
    wrap = ((1 << bits) - count) * _BLOCK
    parts = (counter, data[:wrap]), ((int.from_bytes(counter) - count).to_bytes(_BLOCK), data[wrap:])
    return b"".join(Cipher(algorithms.AES(secret), modes.CTR(start)).encryptor().update(part) for start, part in parts)


def _gcm(parameters: Parameters, secret: bytes, data: bytes, encrypts: bool) -> bytes:
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

    if (bits := parameters.get("tag_length", 128)) not in _TAG_BITS:
        raise ValueError(f"a tag cannot have {bits} bits")
    size, additional = bits // 8, parameters.get("additional_data", b"")
    cipher = Cipher(algorithms.AES(secret), modes.GCM(required(parameters, "iv"), min_tag_length=size))
    if encrypts:
        (encryptor := cipher.encryptor()).authenticate_additional_data(additional)
        return encryptor.update(data) + encryptor.finalize() + encryptor.tag[:size]
    (decryptor := cipher.decryptor()).authenticate_additional_data(additional)
    return decryptor.update(data[:-size]) + decryptor.finalize_with_tag(data[-size:])
