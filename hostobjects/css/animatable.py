"""https://drafts.csswg.org/web-animations-1/#the-animatable-interface-mixin"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from hostobjects.css.animation_effects import EffectOptions, KeyframeEffect
from hostobjects.idl import Current, Partial, ScriptObject

if TYPE_CHECKING:
    from hostobjects.css.animation import Animation
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node
    from hostobjects.window.window import Window

elements = Partial("Element")
containers = Partial("Element", "Document", "ShadowRoot")


class GetAnimationsOptions(TypedDict, total=False):
    subtree: bool


@elements.method
def animate(
    element: Element, scope: Current[Window], keyframes: ScriptObject | None, options: EffectOptions | float = 0
) -> Animation:
    from hostobjects.css.animation import Animation

    animation = Animation(scope, KeyframeEffect(element, keyframes, options))
    animation.id = options.get("id", "") if isinstance(options, dict) else ""
    animation.play()
    return animation


@containers.method
def get_animations(node: Node, scope: Current[Window], options: GetAnimationsOptions | None = None) -> list[Animation]:
    """Departure: these are only the ones that scripts started, not those of CSS."""
    from hostobjects.css.animation import animations_in

    is_deep = node.node_type != node.ELEMENT_NODE or (options or {}).get("subtree", False)
    targets = {animation: getattr(animation.effect, "target", None) for animation in animations_in(scope)}
    return [each for each, target in targets.items() if target is node or (is_deep and node.contains_node(target))]
