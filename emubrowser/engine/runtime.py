"""One QuickJS runtime: the only way into JavaScript, its limits and its teardown."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from time import perf_counter
from typing import Any

from emubrowser.engine import capi
from emubrowser.engine.capi import TAG_EXCEPTION, VOID, Value, js
from hostobjects.idl import Terminated

STACK_BYTES = 4 << 20
# Reference counting frees most garbage, and teardown the rest, so an ordinary page never needs the cycle collector.
_FIRST_COLLECTION_BYTES = 24 << 20


def _stop(context: int, _: int) -> int:
    """Without memory the uncatchable error could not be made, and a catchable null would be thrown."""
    js.JS_SetMemoryLimit(js.JS_GetRuntime(context), 0)
    return 1


_STOP = capi.Interrupt(_stop)


class Runtime:
    """Tied to the thread that made it; only `terminate` and `starve` may be called from another.

    The binding's own context is the *vault*. No page ever sees it, so host functions can be added to its global
    object at any time. Pages get further contexts.
    """

    def __init__(self, max_memory: int) -> None:
        capi.check_layout()
        self._binding = capi.Binding()
        self._fields = capi.BindingFields.from_address(id(self._binding))
        self._thread_state = capi.thread_state()
        self.pointer: int = self._fields.runtime
        self.vault: int = self._fields.context
        self.depth = 0
        self.seconds = 0.0
        self.termination: Terminated | None = None
        self._is_closed = False
        self._ending = threading.Lock()
        self._contexts: list[int] = []
        self._kept: list[Value] = []
        js.JS_SetMaxStackSize(self.pointer, STACK_BYTES)
        js.JS_SetMemoryLimit(self.pointer, max_memory)
        js.JS_SetGCThreshold(self.pointer, min(_FIRST_COLLECTION_BYTES, max_memory // 4))

    def enter(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Call C code that may run scripts. The binding's own way would move the stack limit on every nested call."""
        fields = self._fields
        outer, fields.thread_state = fields.thread_state, self._thread_state
        started = 0.0
        if not self.depth:
            js.JS_UpdateStackTop(self.pointer)  # `terminate` relies on every call being deeper than this
            started = perf_counter()
        self.depth += 1
        try:
            return function(*arguments)
        finally:
            self.depth -= 1
            fields.thread_state = outer
            if started:
                self.seconds += perf_counter() - started

    def call(self, context: int, function: Value, argument: Value) -> Value:
        """Consumes the argument."""
        try:
            result: Value = self.enter(js.JS_Call, context, function, VOID, 1, ctypes.byref(argument))
        finally:
            self.free(argument)
        return result

    def free(self, value: Value) -> None:
        if value.tag < 0:
            self.enter(js.JS_FreeValue, self.vault, value)

    def keep(self, value: Value) -> Value:
        """Own a value until the runtime closes."""
        self._kept.append(value)
        return value

    def expose(self, name: str, function: Callable[..., object]) -> None:
        """Put a host function on the vault's global object. It must not raise, and must return a primitive."""
        try:
            self._binding.add_callable(name, function)
        except capi.BindingError:
            raise self.out_of_memory() from None

    def new_context(self) -> int:
        if not (context := self.enter(js.JS_NewContext, self.pointer)):
            raise self.out_of_memory()
        self._contexts.append(context)
        return int(context)

    def discard_context(self, context: int) -> None:
        self._contexts.remove(context)
        self.enter(js.JS_FreeContext, context)

    def evaluate(self, context: int, source: str, filename: str, flags: int = 0, line: int = 1) -> Value:
        text = source.encode(errors="surrogatepass")
        options = capi.EvalOptions(1, flags, filename.encode(errors="replace"), line)
        result: Value = self.enter(js.JS_Eval2, context, text, len(text), ctypes.byref(options))
        return result

    def write_bytecode(self, context: int, code: Value, flags: int = 0) -> bytes:
        """Consumes the compiled code."""
        size = capi.Size()
        buffer = self.enter(js.JS_WriteObject, context, ctypes.byref(size), code, capi.BYTECODE | flags)
        self.free(code)
        if not buffer:
            raise self.out_of_memory()
        bytecode = ctypes.string_at(buffer, size.value)
        js.js_free(context, buffer)
        return bytecode

    def read_bytecode(self, context: int, bytecode: bytes) -> Value:
        code: Value = self.enter(js.JS_ReadObject, context, bytecode, len(bytecode), capi.BYTECODE)
        return code

    def run_bytecode(self, context: int, bytecode: bytes) -> Value:
        code = self.read_bytecode(context, bytecode)
        return code if code.tag == TAG_EXCEPTION else self.enter(js.JS_EvalFunction, context, code)

    def terminate(self, reason: Terminated) -> Terminated:
        """Stop all scripts for good. Nothing is polled before this, so limits cost running scripts nothing."""
        with self._ending:
            if self.termination is not None:
                return self.termination
            self.termination = reason
            js.JS_SetInterruptHandler(self.pointer, _STOP, None)
            # Promise executors swallow interrupts, so make every call fail as well.
            js.JS_SetMaxStackSize(self.pointer, 1)
        return reason

    def starve(self) -> None:
        """After `terminate`: fail every allocation until the next poll, which ends most built-ins that never poll."""
        with self._ending:
            if not self._is_closed:
                js.JS_SetMemoryLimit(self.pointer, 1)

    def is_full(self) -> bool:
        usage = self._binding.memory()
        return bool(usage["malloc_size"] > 0.95 * usage["malloc_limit"])

    def out_of_memory(self) -> Terminated:
        return self.terminate(Terminated("max_memory", "scripts ran out of memory; raise the limit with --max-memory"))

    def close(self) -> None:
        with self._ending:
            self.termination, self._is_closed = Terminated("closed", "the page is closed"), True
        self.free(js.JS_GetException(self.vault))
        for value in self._kept:
            self.free(value)
        for context in self._contexts:
            self.enter(js.JS_FreeContext, context)
        del self._fields, self._binding
