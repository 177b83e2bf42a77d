"""https://webidl.spec.whatwg.org/#idl-DOMException"""

from __future__ import annotations

from hostobjects.idl.members import attribute, constructor, interface
from hostobjects.idl.types import PlatformObject, Readonly

_LEGACY_CODES = {
    "IndexSizeError": 1, "HierarchyRequestError": 3, "WrongDocumentError": 4, "InvalidCharacterError": 5,
    "NoModificationAllowedError": 7, "NotFoundError": 8, "NotSupportedError": 9, "InUseAttributeError": 10,
    "InvalidStateError": 11, "SyntaxError": 12, "InvalidModificationError": 13, "NamespaceError": 14,
    "InvalidAccessError": 15, "TypeMismatchError": 17, "SecurityError": 18, "NetworkError": 19, "AbortError": 20,
    "URLMismatchError": 21, "QuotaExceededError": 22, "TimeoutError": 23, "InvalidNodeTypeError": 24,
    "DataCloneError": 25,
}  # fmt: skip


@interface(exposed="all")
class DOMException(PlatformObject, Exception):
    """Raise it as scripts make it: `DOMException("the row has no such cell", "IndexSizeError")`."""

    INDEX_SIZE_ERR, DOMSTRING_SIZE_ERR, HIERARCHY_REQUEST_ERR, WRONG_DOCUMENT_ERR, INVALID_CHARACTER_ERR = range(1, 6)
    NO_DATA_ALLOWED_ERR, NO_MODIFICATION_ALLOWED_ERR, NOT_FOUND_ERR, NOT_SUPPORTED_ERR = range(6, 10)
    INUSE_ATTRIBUTE_ERR, INVALID_STATE_ERR, SYNTAX_ERR, INVALID_MODIFICATION_ERR, NAMESPACE_ERR = range(10, 15)
    INVALID_ACCESS_ERR, VALIDATION_ERR, TYPE_MISMATCH_ERR, SECURITY_ERR, NETWORK_ERR, ABORT_ERR = range(15, 21)
    URL_MISMATCH_ERR, QUOTA_EXCEEDED_ERR, TIMEOUT_ERR, INVALID_NODE_TYPE_ERR, DATA_CLONE_ERR = range(21, 26)

    name: Readonly[str]
    message: Readonly[str]

    @constructor
    def __init__(self, message: str = "", name: str = "Error") -> None:
        super().__init__(f"{name}: {message}")
        self.message, self.name = message, name

    @attribute
    def code(self) -> int:
        return _LEGACY_CODES.get(self.name, 0)
