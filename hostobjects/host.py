"""What host objects need from outside: a script engine (Realm), a page (Agent) and a frame (Navigable)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Protocol

from hostobjects.idl import UNDEFINED, PlatformObject, Promise, ScriptObject
from hostobjects.network import NetworkError, Progress, Request, Response, Socket, SocketListener

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.dom.world import World
    from hostobjects.scripting.script_element import ScriptElement
    from hostobjects.window.scope import GlobalScope
    from hostobjects.window.storage import StorageArea
    from hostobjects.window.window import Window

Steps = Callable[[], object]
HistoryHandling = Literal["auto", "push", "replace"]


@dataclass(frozen=True)
class Device:
    """The browser and machine that pages see."""

    profile: str
    user_agent: str
    locale: str
    timezone: str
    width: int
    height: int


@dataclass(eq=False)
class HistoryEntry:
    """https://html.spec.whatwg.org/multipage/browsing-the-web.html#session-history-entry"""

    url: str
    document_key: object
    """The same for all the entries of one document."""
    step: int = 0
    state: object = None
    srcdoc: str | None = None
    scroll_restoration: str = "auto"
    referrer: str | None = None
    """None until the document is first asked for."""


class Cancellable(Protocol):
    def cancel(self) -> None: ...


class Realm(Protocol):
    """One global object and its built-ins. Values cross as ScriptObject describes."""

    scope: GlobalScope

    def invoke(self, callback: ScriptObject, *arguments: object, this: object = UNDEFINED) -> object:
        """Call a callback as the platform does: report what it throws, then run microtasks if no script is running."""

    def run_script(self, steps: Steps, muted: bool = False) -> None:
        """Run steps that enter a script. What they throw is reported before any microtask runs."""

    def stand_in_for(self, scope: GlobalScope) -> None:
        """From now on, the members of this realm's global object are those of `scope`."""

    def evaluate(self, source: str, url: str, line: int = 1) -> object:
        """Run a classic script and return its completion value."""

    def compile_function(
        self, name: str, parameters: str, body: str, url: str, scopes: Sequence[object] = ()
    ) -> ScriptObject:
        """A function that sees the properties of `scopes` as variables, the last one first."""

    def run_file(self, body: bytes, encoding: str, url: str) -> None:
        """Run a fetched classic script, which is compiled only once."""

    def describe_error(self, thrown: object) -> tuple[str, str]:
        """A thrown value as text, and its stack."""

    def glue(self, package: str, file: str) -> ScriptObject:
        """The value of a JavaScript file of ours, evaluated once per realm."""

    def convert(self, value: object, annotation: Any) -> Any:
        """Convert a value as a parameter with this annotation would be: for overloads and callback results."""

    def intrinsic(self, name: str) -> ScriptObject:
        """A built-in such as "Uint8Array", "Date" or "RegExp", or an interface object, whatever the page did to it."""

    def promise(self) -> Promise: ...

    def resolved(self, value: object = UNDEFINED) -> Promise:
        """https://webidl.spec.whatwg.org/#a-promise-resolved-with"""

    def observe(self, promise: object, rejected: Callable[[object], object]) -> None:
        """Hear of the rejection of a script's promise."""

    def parse_json(self, text: str) -> object: ...

    def write_bytes(self, view: ScriptObject, data: bytes) -> None:
        """Copy `data` to the start of a typed array or DataView."""

    def clone(self, value: object, transfer: Sequence[object] = ()) -> object:
        """A structured clone of `value`, in this realm.

        A PlatformObject takes part if it has `cloned(scope)` or, to be transferred, `transferred(scope)`.
        """

    def get_property(self, target: object, key: object) -> object:
        """Read a property as a script would, of a host object too."""

    def show_named(
        self, target: PlatformObject, name: str, read: Callable[[], object] | None, read_only: bool = False
    ) -> None:
        """Add an own property whose value is `read()`; None removes it."""


class Agent(Protocol):
    """What the frames and workers of one page share. Callbacks run as tasks, and never once `scope` is closed."""

    world: World
    device: Device
    blob_urls: dict[str, Response]
    channels: dict[str, list[Any]]
    """The open BroadcastChannels, by name."""
    before_return: list[Steps]
    """Steps to run, and forget, when the running member or task ends: custom element reactions."""

    @property
    def caller(self) -> GlobalScope:
        """The global object of the script or callback that is running."""

    @property
    def script_is_running(self) -> bool: ...

    def now(self) -> float:
        """Milliseconds since 1970, on the page's clock."""

    def random_bytes(self, count: int) -> bytes: ...

    def queue_task(self, scope: GlobalScope, steps: Steps) -> None: ...

    def queue_microtask(self, steps: Steps) -> None: ...

    def run_microtasks(self) -> None:
        """A microtask checkpoint. It does nothing while a script is running."""

    def set_timer(self, scope: GlobalScope, delay_ms: float, steps: Steps) -> Cancellable: ...

    def fetch(
        self,
        scope: GlobalScope,
        request: Request,
        done: Callable[[Response | NetworkError], object],
        progress: Progress | None = None,
    ) -> Cancellable:
        """Fetch in parallel, filling in the origin and referrer. `done` always gets the whole body."""

    def fetch_now(self, scope: GlobalScope, request: Request) -> Response:
        """Fetch while the page waits. Raises NetworkError."""

    def abort_fetches(self, scope: GlobalScope) -> None:
        """Answer with a NetworkAbort the requests that scripts are waiting for."""

    def skip_request(self, request: Request, reason: str) -> None:
        """Note in the report a request that is never sent."""

    def open_socket(self, scope: GlobalScope, url: str, protocols: list[str], listener: SocketListener) -> Socket: ...

    def read_cookies(self, scope: GlobalScope, url: str) -> str: ...

    def write_cookie(self, scope: GlobalScope, url: str, text: str) -> None: ...

    def storage(self, origin: str, kind: Literal["local", "session"]) -> StorageArea: ...

    def answer_dialog(self, kind: Literal["alert", "confirm", "prompt"], message: str, default: str = "") -> str | None:
        """The text that was entered, or None if the dialog was dismissed."""

    def log(self, level: str, text: str) -> None: ...

    def note_error(self, message: str, url: str, line: int, column: int) -> None: ...

    def note_missing(self, name: str) -> None:
        """A script asked for a global that does not exist."""

    def start_realm(self, scope: GlobalScope) -> Realm: ...


class Navigable(Protocol):
    """A frame or a top-level window: a sequence of documents. Scripts receive it as a WindowProxy."""

    name: str
    parent: Navigable | None
    opener: Navigable | None
    container: Element | None
    window: Window
    closed: bool
    is_popup: bool
    target_origin: str | None
    """The origin of the URL that is being navigated to."""

    @property
    def document(self) -> Document: ...

    @property
    def top(self) -> Navigable: ...

    def children(self) -> list[Navigable]: ...

    def choose(self, target: str) -> Navigable | None:
        """The navigable that a link's or form's `target` names, which may be a new window."""

    def navigate(
        self,
        url: str,
        source: Document,
        history: HistoryHandling = "auto",
        *,
        body: bytes | None = None,
        content_type: str | None = None,
        srcdoc: str | None = None,
        referrer_policy: str = "",
    ) -> None:
        """Go to an absolute URL, which may be a fragment or `javascript:`. With a body, it is a POST."""

    def reload(self) -> None: ...

    def restore(self) -> bool:
        """If its parent has come back from the history, go to what this new frame showed then."""

    @property
    def is_sandboxed(self) -> bool: ...

    def permits(self, token: str) -> bool:
        """Whether the `sandbox` attributes around this frame allow something."""

    @property
    def history_entry(self) -> HistoryEntry: ...

    @property
    def history_length(self) -> int: ...

    def update_history(self, url: str, state: object, replace: bool) -> None:
        """Change the document's URL without loading anything."""

    def traverse(self, delta: int) -> None: ...

    def stop(self) -> None:
        """Abandon the navigation under way."""

    def create_child(self, container: Element) -> Navigable | None:
        """None if frames are off or past their limit."""

    def destroy(self) -> None: ...


class DocumentLoader(Protocol):
    """Feeds a document's parser, runs its scripts in order and fires its load events."""

    def prepare_script(self, script: ScriptElement) -> None:
        """https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element"""

    def delay_load(self) -> Steps:
        """Hold back the `load` event until the result is called."""

    def refresh(self, content: str) -> None:
        """Act on the value of a Refresh header or `<meta http-equiv=refresh>`."""

    def abort(self) -> None:
        """End the parser."""

    def stop(self) -> None:
        """End the whole load."""

    def open(self, url: str) -> None:
        """Start the document anew, under the URL of the document whose script asks."""

    def write(self, text: str, url: str) -> None:
        """The URL is for `open`, if the parser has finished."""

    def close(self) -> None: ...
