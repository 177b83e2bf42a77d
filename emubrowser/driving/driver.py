"""A person's actions. All of them run on the page's own thread."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from emubrowser.driving.controls import announce_change, choose
from emubrowser.driving.editing import editor_of
from emubrowser.driving.findings import FrameChoice
from emubrowser.driving.keyboard import Keyboard
from emubrowser.driving.keys import parse_chord
from emubrowser.driving.mouse import Mouse, flat_lineage
from emubrowser.driving.targets import Targets
from emubrowser.driving.waiting import let_pass, run_until
from emubrowser.driving.windows import follow_opened, return_to_opener
from emubrowser.errors import ActionError, LoadError, UsageError
from hostobjects import urls
from hostobjects.dom.element import Element
from hostobjects.forms.button import ButtonControl
from hostobjects.forms.form import HTMLFormElement
from hostobjects.forms.input import HTMLInputElement
from hostobjects.forms.input_types import CHECKABLE_TYPES, VALUE_MODE_TYPES, sanitize
from hostobjects.forms.label import HTMLLabelElement
from hostobjects.forms.option import HTMLOptionElement
from hostobjects.forms.select import HTMLSelectElement
from hostobjects.forms.text_control import TextControl
from hostobjects.html import focus
from hostobjects.network import NetworkError

if TYPE_CHECKING:
    from emubrowser.loading.agent import PageAgent

_REACTION_MS = 100
"""Frameworks ignore an event that is no younger than its listener."""
_KEYSTROKE_MS = 10


def is_disabled(element: Element) -> bool:
    holders = (each for each in flat_lineage(element) if each is element or getattr(each, "local_name", "") == "button")
    return any(getattr(each, "is_disabled", False) for each in holders)


class Driver:
    def __init__(self, agent: PageAgent) -> None:
        self.agent, self.targets, self.mouse = agent, Targets(agent), Mouse()

    @contextmanager
    def settling(self) -> Iterator[None]:
        """Around an action. What it set going runs on, even if it failed."""
        agent, failure = self.agent, None
        document, windows = agent.top.document, list(agent.windows)
        try:
            try:
                yield
            except ActionError as error:
                failure = error
            agent.run_microtasks()
            agent.loop.run()
        finally:
            agent.requests.read_only_since = None
        if agent.top.closed:
            return_to_opener(agent)
        elif agent.top.document is document:
            follow_opened(agent, windows)
        if failure is not None:
            raise failure

    def forbid_writes(self) -> None:
        """Until the action has settled."""
        self.agent.requests.read_only_since = self.agent.now()

    def aim(self, element: Element) -> Element:
        self.agent.loop.clock.elapsed += _REACTION_MS
        return element

    def click(self, target: str, frame: FrameChoice, times: int = 1) -> None:
        element = self._enabled(self.targets.find(target, frame), target)
        if isinstance(element, HTMLOptionElement) and element.owner is not None:
            choose(element.owner.element, [element])
        else:
            self.click_element(element, times)

    def click_element(self, element: Element, times: int = 1) -> None:
        self.mouse.move_to(self.aim(element))
        self.mouse.click(element, times)
        if editor := editor_of(element):
            editor.move_cursor("End")

    def hover(self, target: str, frame: FrameChoice) -> None:
        self.mouse.move_to(self.aim(self.targets.find(target, frame)))

    def fill(self, target: str, frame: FrameChoice, text: str) -> None:
        self.fill_element(self._control(target, frame), target, text)

    def fill_element(self, field: Element, name: str, text: str) -> None:
        """Messages leave the text out, as it may be a password."""
        if not isinstance(text, str):
            raise UsageError(f"the text for {name} must be a string")
        editor = editor_of(field)
        picker = field if isinstance(field, HTMLInputElement) and field.type in VALUE_MODE_TYPES else None
        if editor is None and picker is None:
            raise ActionError(f"{name} is not a field that takes text")
        if picker is not None and (editor is None or picker.type == "number"):
            text = text.strip()
            if text and sanitize(text, picker.type, picker.attrs).lower() != text.lower():
                raise ActionError(f"{name} takes only a valid {picker.type}")
        focus.focus(self.aim(field))
        # Date pickers and the like may unlock their field when it gets the focus.
        if isinstance(field, TextControl) and not field.is_mutable:
            raise ActionError(f"{name} is read-only")
        if editor is not None:
            editor.select_all()
            editor.insert(text) if text else Keyboard(field).press(parse_chord("Delete"))
        elif picker is not None:
            picker.replace_text(text)
            announce_change(picker)

    def press(self, target: str, frame: FrameChoice, keys: Sequence[str]) -> None:
        self.press_in(self._control(target, frame), keys)

    def press_in(self, element: Element, keys: Sequence[str]) -> None:
        chords = [parse_chord(key) for key in keys]
        focus.focus(self.aim(element))
        keyboard = Keyboard(element)
        for position, chord in enumerate(chords):
            if position:
                let_pass(self.agent, _KEYSTROKE_MS)
            keyboard.press(chord)

    def select(self, target: str, frame: FrameChoice, wanted: Sequence[str]) -> None:
        menu = self._control(target, frame)
        if not isinstance(menu, HTMLSelectElement):
            raise ActionError(f"{target} is not a menu")
        if len(wanted) > 1 and not menu.multiple:
            raise ActionError(f"{target} takes only one option")
        options = [each for each in reversed(menu.option_list.current()) if not each.is_disabled]
        named = {each.label: each for each in options} | {each.value: each for each in options}
        for name in wanted:
            if name not in named:
                raise ActionError(f"{target} has no option {name!r} that can be chosen")
        self.aim(menu)
        choose(menu, [named[name] for name in wanted])

    def set_checked(self, target: str, frame: FrameChoice, checked: bool) -> None:
        box = self._control(target, frame)
        if (state := _checkedness(box)) is None:
            raise ActionError(f"{target} is not a checkbox or a radio button")
        if state != checked:
            self.click_element(box)
            # The page may set the state itself, a little later.
            if not run_until(self.agent, lambda: _checkedness(box) == checked or not box.is_connected, False):
                raise ActionError(f"a click did not {'check' if checked else 'uncheck'} {target}")

    def submit(self, target: str, frame: FrameChoice) -> None:
        element = self.aim(self.targets.find(target, frame))
        form = element if isinstance(element, HTMLFormElement) else getattr(element, "form", None)
        if form is None:
            raise ActionError(f"{target} is not a form, nor a control of one")
        if isinstance(field := form.node_document.focused, TextControl):
            field.commit_edits()
        button = element if isinstance(element, ButtonControl) and element.is_submit_button else form.default_button()
        is_checked = "novalidate" not in form.attrs and not (button and "formnovalidate" in button.attrs)
        was_valid = not is_checked or form.is_valid
        if button is None:
            form.request_submit()
        else:
            self._enabled(button, f"the submit button of {target}")
            button.synthesize_click()
        # The button's own listener may have mended the form.
        for control in () if was_valid else form.controls():
            if control.will_validate and control.problems():
                name = control.element.attrs.get("name") or control.element.attrs.get("id", "a field")
                raise ActionError(f"{target} was not submitted: {name}: {control.validation_message}")

    def scroll(self, target: str, frame: FrameChoice) -> None:
        from hostobjects.layout import scrolling
        from hostobjects.layout.observers import Observations

        if target in ("top", "bottom"):
            document = self.targets.frames(frame)[0].document
            scrolling.scroll_to(document, None, 0 if target == "top" else scrolling.scroll_size(document, 1))
        else:
            element = self.targets.find(target, frame)
            scrolling.scroll_into_view(element, "nearest")
            scrolling.scroll_to(element, None, scrolling.scroll_size(element, 1))
        observations = self.agent.world.watcher(Observations)
        observations.rounds_with_intersections = 0
        observations.schedule(_REACTION_MS)

    def evaluate(self, script: str, frame: FrameChoice, argument: object) -> Any:
        from emubrowser.driving.evaluation import evaluate

        return evaluate(self.agent, self.targets.frames(frame)[0].window, script, argument)

    def wait(self, milliseconds: float) -> None:
        let_pass(self.agent, milliseconds, in_real_time=True)
        self.agent.loop.renew(0)

    def goto(self, address: str) -> None:
        # Not against a `base`, by which the page could send the user's own request anywhere.
        frame = self.agent.top
        document = frame.document
        if (url := urls.resolve(address, document.url, document.encoding)) is None:
            raise UsageError(f"{address!r} is not a URL")
        is_fragment = "#" in url and urls.without_fragment(url) == urls.without_fragment(document.url)
        if is_fragment or url.startswith(("about:", "javascript:")):
            frame.navigate(url, document)
            return
        try:
            frame.navigation.visit(url)
        except NetworkError as error:
            raise LoadError(str(error)) from error

    def traverse(self, delta: int) -> None:
        frame = self.agent.top
        is_at_start = frame.history.step <= frame.history.steps()[0]
        if not (delta < 0 and is_at_start and return_to_opener(self.agent)):
            frame.traverse(delta)

    def reload(self) -> None:
        self.agent.top.reload()

    def _control(self, target: str, frame: FrameChoice) -> Element:
        """A label stands for its control."""
        element = self.targets.find(target, frame)
        return self._enabled((element.control if isinstance(element, HTMLLabelElement) else None) or element, target)

    def _enabled(self, element: Element, name: str) -> Element:
        if not run_until(self.agent, lambda: not is_disabled(element), in_real_time=False):
            raise ActionError(f"{name} is disabled")
        return element


def _checkedness(element: Element) -> bool | None:
    if isinstance(element, HTMLInputElement) and element.type in CHECKABLE_TYPES:
        return element.checkedness
    return element.attrs["aria-checked"] == "true" if "aria-checked" in element.attrs else None
