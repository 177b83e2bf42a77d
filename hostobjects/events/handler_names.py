"""The event types that have an `on...` attribute, as in Chrome on a desktop."""

GLOBAL_TYPES = """
abort animationcancel animationend animationiteration animationstart auxclick beforeinput beforematch beforetoggle blur
cancel canplay canplaythrough change click close command contextlost contextmenu contextrestored copy cuechange cut
dblclick drag dragend dragenter dragleave dragover dragstart drop durationchange emptied ended error focus formdata
gotpointercapture input invalid keydown keypress keyup load loadeddata loadedmetadata loadstart lostpointercapture
mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup mousewheel paste pause play playing pointercancel
pointerdown pointerenter pointerleave pointermove pointerout pointerover pointerrawupdate pointerup progress ratechange
reset resize scroll scrollend search securitypolicyviolation seeked seeking select selectionchange selectstart
slotchange stalled submit suspend timeupdate toggle transitioncancel transitionend transitionrun transitionstart
volumechange waiting webkitAnimationEnd webkitAnimationIteration webkitAnimationStart webkitTransitionEnd wheel
""".split()  # noqa: SIM905

WINDOW_TYPES = """
afterprint beforeprint beforeunload hashchange languagechange message messageerror offline online pagehide pageshow
popstate rejectionhandled storage unhandledrejection unload
""".split()  # noqa: SIM905

FORWARDED_TYPES = [*WINDOW_TYPES, "blur", "error", "focus", "load", "resize", "scroll"]
"""On `body` and `frameset`, the handlers of these types are the window's."""

MOTION_TYPES = frozenset(type for type in GLOBAL_TYPES if type.startswith(("animation", "transition", "webkit")))

_MARKUP_ONLY_TYPES = ["focusin", "focusout", "touchcancel", "touchend", "touchmove", "touchstart"]
CONTENT_ATTRIBUTES = {type: f"on{type.lower()}" for type in GLOBAL_TYPES + _MARKUP_ONLY_TYPES}
_MIXED_CASE_TYPES = {key: type for type, key in CONTENT_ATTRIBUTES.items() if not type.islower()}


def event_type_of(attribute_name: str) -> str:
    return _MIXED_CASE_TYPES.get(attribute_name) or attribute_name[2:]
