"""Bodies as streams and streams as bodies, for the pages that need them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hostobjects.files.blob import check_size
from hostobjects.streams.byte_controller import ReadableByteStreamController
from hostobjects.streams.controller import Controller, Source
from hostobjects.streams.futures import SCRIPT_ERRORS, error_value
from hostobjects.streams.readable import ReadableStream
from hostobjects.streams.readers import ReadableStreamDefaultReader, ReadRequest
from hostobjects.streams.strategies import Queue
from hostobjects.streams.views import bytes_of_chunk

if TYPE_CHECKING:
    from hostobjects.fetch.content import Download
    from hostobjects.window.scope import GlobalScope


def stream_of(scope: GlobalScope, download: Download) -> ReadableStream:
    controller = ReadableByteStreamController(ReadableStream(scope), Source(cancel=download.leave), Queue(None, 0))
    # Shared with calls made from within `offer_bytes`, which can run scripts.
    position = 0

    def catch_up() -> None:
        nonlocal position
        if download.has_failed:
            failure = download.failure
            controller.error(error_value(scope, failure) if isinstance(failure, Exception) else failure)
        while position < len(download.chunks):
            position += 1
            controller.offer_bytes(download.chunks[position - 1])
        if download.is_complete and controller.is_open:
            controller.finish()

    download.watchers.append(catch_up)
    catch_up()
    return controller.stream


def spent_stream(scope: GlobalScope) -> ReadableStream:
    """The stream of a body that was read before anyone asked for it."""
    stream = ReadableStream.of_bytes(scope, Source())
    ReadableStreamDefaultReader(stream).cancel()
    return stream


def proxy(stream: ReadableStream) -> ReadableStream:
    """https://streams.spec.whatwg.org/#readablestream-create-a-proxy"""
    reader = ReadableStreamDefaultReader(stream)
    stream.disturbed = True

    def pull(controller: Controller) -> None:
        reader.request(ReadRequest(controller.offer, lambda _: controller.finish(), controller.error))

    return ReadableStream.of_values(stream.scope, Source(pull=pull, cancel=stream.abandon), Queue(None, 0))


def read_all(stream: ReadableStream, done: Callable[[bytes], object], failed: Callable[[object], object]) -> None:
    scope, reader, data = stream.scope, ReadableStreamDefaultReader(stream), bytearray()

    def take(chunk: object) -> None:
        try:
            data.extend(bytes_of_chunk(scope.realm, chunk))
            check_size(len(data))
        except SCRIPT_ERRORS as error:
            failed(error_value(scope, error))
        else:
            scope.agent.queue_microtask(read)

    def read() -> None:
        reader.request(ReadRequest(take, lambda _: done(bytes(data)), failed))

    read()
