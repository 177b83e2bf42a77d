"""What elements do later, in a task."""

from __future__ import annotations

from hostobjects.dom.node import Node
from hostobjects.host import Steps


def queue_element_task(node: Node, steps: Steps) -> None:
    """A document without a window borrows that of the script that is running."""
    document = node.node_document
    if (agent := document.world.agent) is None:
        return
    if document.window is not None:
        agent.queue_task(document.window, steps)
    elif agent.script_is_running:
        agent.queue_task(agent.caller, steps)
