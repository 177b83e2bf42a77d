"""What every global object has of this package, which is imported only when a script calls it."""

from __future__ import annotations

from hostobjects.idl import Partial, Promise
from hostobjects.window.scope import GlobalScope

scope = Partial("Window", "WorkerGlobalScope")


@scope.method
def create_image_bitmap(self: GlobalScope, image: object, *crop_and_options: object) -> Promise:
    from hostobjects.canvas.image_bitmap import bitmap_of

    return self.realm.resolved(bitmap_of(self, image, crop_and_options[2:4]))
