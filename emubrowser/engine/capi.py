"""QuickJS's C API through ctypes. Everything that depends on the layout of the pinned build is in this file."""

from __future__ import annotations

import ctypes as c
from functools import cache
from typing import Any

from emubrowser.errors import EngineError

VERSION = "0.18.0"

try:
    import _quickjs

    # Not PyDLL: the binding's host calls expect the GIL to have been released.
    js = c.CDLL(_quickjs.__file__)
    js.JS_GetVersion.restype = c.c_char_p
except (ImportError, OSError, AttributeError) as error:
    raise EngineError(f"scripts need Linux or macOS (on Windows, use WSL or --no-js): {error}") from None

Binding: Any = _quickjs.Context
BindingError = _quickjs.JSException
Pointer, Text, Size, Int = c.c_void_p, c.c_char_p, c.c_size_t, c.c_int

TAG_SYMBOL, TAG_OBJECT, TAG_NULL, TAG_EXCEPTION = -8, -1, 2, 6
EVAL_MODULE, EVAL_COMPILE_ONLY = 1, 32
BYTECODE, STRIP_SOURCE_AND_DEBUG = 1, 16 | 32
CONFIGURABLE_WRITABLE, ORDINARY_PROPERTY = 3, 7
FREE_CLASS_ID = 128
TAKE_BACKTRACE = 2


class Value(c.Structure):
    _fields_ = (("pointer", Pointer), ("tag", c.c_int64))


VOID, FAILED = Value(None, 3), Value(None, TAG_EXCEPTION)


class BindingFields(c.Structure):
    """The binding's Context object. A host call takes the GIL back through `thread_state`."""

    _fields_ = (
        ("head", Pointer * 2),
        ("runtime", Pointer),
        ("context", Pointer),
        ("time_limit", c.c_long * 2),
        ("thread_state", Pointer),
        ("rest", Pointer * 3),
    )


class EvalOptions(c.Structure):
    _fields_ = (("version", Int), ("flags", Int), ("filename", Text), ("line", Int))


class PropertyDescriptor(c.Structure):
    _fields_ = (("flags", Int), ("value", Value), ("getter", Value), ("setter", Value))


Interrupt = c.CFUNCTYPE(Int, Pointer, Pointer)
NormalizeModule = c.CFUNCTYPE(Pointer, Pointer, Text, Text, Pointer)
LoadModule = c.CFUNCTYPE(Pointer, Pointer, Text, Pointer)
DynamicImport = c.CFUNCTYPE(None, Pointer, Text, Text, Value, Value, Pointer)
TrackRejection = c.CFUNCTYPE(None, Pointer, Value, Value, c.c_bool, Pointer)
GetOwnProperty = c.CFUNCTYPE(Int, Pointer, c.POINTER(PropertyDescriptor), Value, c.c_uint32)


class ExoticMethods(c.Structure):
    _fields_ = (("get_own_property", GetOwnProperty), ("others", Pointer * 6))


class ClassDefinition(c.Structure):
    _fields_ = (("name", Text), ("hooks", Pointer * 3), ("exotic", c.POINTER(ExoticMethods)))


_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "JS_AtomToCStringLen": (Pointer, Pointer, Pointer, c.c_uint32),
    "JS_AtomToValue": (Value, Pointer, c.c_uint32),
    "JS_Call": (Value, Pointer, Value, Value, Int, Pointer),
    "JS_DefinePropertyValueStr": (Int, Pointer, Value, Text, Value, Int),
    "JS_DupValue": (Value, Pointer, Value),
    "JS_Eval2": (Value, Pointer, Text, Size, Pointer),
    "JS_EvalFunction": (Value, Pointer, Value),
    "JS_ExecutePendingJob": (Int, Pointer, Pointer),
    "JS_FinishDynamicImport": (Int, Pointer, Value, Value, Value),
    "JS_FreeCString": (None, Pointer, Pointer),
    "JS_FreeContext": (None, Pointer),
    "JS_FreeValue": (None, Pointer, Value),
    "JS_GetException": (Value, Pointer),
    "JS_GetGlobalObject": (Value, Pointer),
    "JS_GetImportMeta": (Value, Pointer, Pointer),
    "JS_GetPendingJobContext": (Pointer, Pointer),
    "JS_GetPropertyStr": (Value, Pointer, Value, Text),
    "JS_GetRuntime": (Pointer, Pointer),
    "JS_GetRuntimeOpaque": (Pointer, Pointer),
    "JS_GetUint8Array": (Pointer, Pointer, Pointer, Value),
    "JS_IsUncatchableError": (c.c_bool, Value),
    "JS_LoadModule": (Value, Pointer, Text, Text, Value),
    "JS_NewArrayBufferCopy": (Value, Pointer, Text, Size),
    "JS_NewClass": (Int, Pointer, c.c_uint32, Pointer),
    "JS_NewContext": (Pointer, Pointer),
    "JS_NewObjectClass": (Value, Pointer, c.c_uint32),
    "JS_ReadObject": (Value, Pointer, Text, Size, Int),
    "JS_SetDynamicImportFunc": (None, Pointer, Pointer, Pointer),
    "JS_SetGCThreshold": (None, Pointer, Size),
    "JS_SetHostPromiseRejectionTracker": (None, Pointer, Pointer, Pointer),
    "JS_SetInterruptHandler": (None, Pointer, Pointer, Pointer),
    "JS_SetIsHTMLDDA": (None, Pointer, Value),
    "JS_SetMaxStackSize": (None, Pointer, Size),
    "JS_SetMemoryLimit": (None, Pointer, Size),
    "JS_SetModuleLoaderFunc": (None, Pointer, Pointer, Pointer, Pointer),
    "JS_UpdateStackTop": (None, Pointer),
    "JS_WriteObject": (Pointer, Pointer, Pointer, Value, Int),
    "js_free": (None, Pointer, Pointer),
    "js_std_cmd": (Size, Int),
    "js_strdup": (Pointer, Pointer, Text),
}
for _name, (_result, *_arguments) in _SIGNATURES.items():
    getattr(js, _name).restype, getattr(js, _name).argtypes = _result, _arguments

# These neither run scripts nor take long, so they need not release the GIL.
_quick = c.PyDLL(_quickjs.__file__)
for _name in "JS_UpdateStackTop", "JS_GetPendingJobContext", "JS_AtomToCStringLen", "JS_FreeCString":
    _function = getattr(_quick, _name)
    _function.restype, _function.argtypes = _SIGNATURES[_name][0], _SIGNATURES[_name][1:]
    setattr(js, _name, _function)

thread_state = c.PYFUNCTYPE(Pointer)(("PyThreadState_Get", c.pythonapi))


@cache
def check_layout() -> None:
    """Each test makes the next read safe."""
    if (
        js.JS_GetVersion() == VERSION.encode()
        and c.sizeof(Pointer) == 8
        and Binding.__basicsize__ == c.sizeof(BindingFields)
    ):
        binding = Binding()
        fields = BindingFields.from_address(id(binding))
        if js.JS_GetRuntime(fields.context) == fields.runtime and js.JS_GetRuntimeOpaque(fields.runtime) == id(binding):
            seen: dict[int, int] = {}
            spy = Interrupt(lambda *_: seen.setdefault(fields.thread_state, 0))
            js.JS_SetInterruptHandler(fields.runtime, spy, None)
            binding.eval("for (let i = 0; i < 1e4; i++);")
            if set(seen) == {thread_state()}:
                return
    raise EngineError(f"scripts need quickjs-ng {VERSION} on 64-bit CPython; reinstall emubrowser's dependencies")


def with_filename(bytecode: bytes, old: str, new: str) -> bytes:
    """Rename the file in the atom table, which leads the bytecode, so that one compilation serves any URL.

    The engine is told to skip its own checksum, which would no longer match and costs a pass on every load.
    """
    head, _, tail = bytecode[5:].partition(_atom(old))
    return b"".join((bytecode[:1], b"\xff\xff\xff\xff", head, _atom(new) if tail else b"", tail))


def _atom(text: str) -> bytes:
    data, prefix = text.encode("ascii", "replace"), bytearray()
    length = len(data) << 1
    while length > 0x7F:
        prefix.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes(prefix) + bytes([length]) + data
