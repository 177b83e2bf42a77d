"""Content-Encoding, undone a bounded step at a time so that a small body cannot fill memory."""

from __future__ import annotations

import zlib
from collections.abc import Iterator

from emubrowser.net.failures import Failure
from emubrowser.settings import describe_size

_STEP = 1 << 20
_MOST_LAYERS = 3
_ZSTD_INPUT_STEP = 256
"""zstandard cannot bound its output. Four bytes of input give at most 128 KB, so this much gives at most 8 MB."""
_ZSTD_WINDOW = 8 << 20
"""The limit for HTTP, by RFC 9659."""


def decode(pieces: Iterator[bytes], content_encoding: str | None, max_bytes: int) -> Iterator[bytes]:
    """As in Chromium, an unknown coding leaves the body alone, and a compressed stream may stop short."""
    codings = [name for part in (content_encoding or "").lower().split(",") if (name := part.strip())]
    pieces = _bounded(pieces, max_bytes, "")
    if all(coding in _DECODERS for coding in codings):
        if len(codings) > _MOST_LAYERS:
            raise Failure(f"the response is compressed more than {_MOST_LAYERS} times over")
        for coding in reversed(codings):
            pieces = _bounded(_DECODERS[coding](pieces), max_bytes, " once decompressed")
    return pieces


def too_large(max_bytes: int, when: str = "") -> Failure:
    cause = f"it is larger than {describe_size(max_bytes)}{when}; raise the limit with --max-bytes"
    return Failure(cause, limit="max_bytes")


def _bounded(pieces: Iterator[bytes], max_bytes: int, when: str) -> Iterator[bytes]:
    total = 0
    for piece in pieces:
        if fitting := piece[: max_bytes - total]:
            yield fitting
        total += len(piece)
        if total > max_bytes:
            raise too_large(max_bytes, when)


def _inflate(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """gzip, zlib or bare deflate: servers send either of the last two as "deflate"."""
    inflater, start = None, b""
    try:
        for piece in pieces:
            if inflater is None:
                piece = start = start + piece
                if len(start) < 2:
                    continue
                wrapped = start[:2] == b"\x1f\x8b" or (start[0] & 15 == 8 and int.from_bytes(start[:2]) % 31 == 0)
                inflater = zlib.decompressobj(32 + zlib.MAX_WBITS if wrapped else -zlib.MAX_WBITS)
            while not inflater.eof and (output := inflater.decompress(piece, _STEP)):
                yield output
                piece = inflater.unconsumed_tail
    except zlib.error:
        raise Failure("the response's gzip or deflate data is corrupt") from None


def _unbrotli(pieces: Iterator[bytes]) -> Iterator[bytes]:
    import brotli

    decompressor = brotli.Decompressor()
    try:
        for piece in pieces:
            while not decompressor.is_finished():
                output = decompressor.process(piece, output_buffer_limit=_STEP)
                yield output
                piece = b""
                if not output and decompressor.can_accept_more_data():
                    break
    except brotli.error:
        raise Failure("the response's Brotli data is corrupt") from None


def _unzstd(pieces: Iterator[bytes]) -> Iterator[bytes]:
    import zstandard

    decompressor = zstandard.ZstdDecompressor(max_window_size=_ZSTD_WINDOW).decompressobj(read_across_frames=True)
    try:
        for piece in pieces:
            for start in range(0, len(piece), _ZSTD_INPUT_STEP):
                yield decompressor.decompress(piece[start : start + _ZSTD_INPUT_STEP])
    except zstandard.ZstdError:
        raise Failure("the response's zstd data is corrupt") from None


_DECODERS = {"gzip": _inflate, "x-gzip": _inflate, "deflate": _inflate, "br": _unbrotli, "zstd": _unzstd}
