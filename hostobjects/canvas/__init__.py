"""The 2D canvas without its bitmap. https://html.spec.whatwg.org/multipage/canvas.html

Contexts keep their state, paths and transforms, and measure text. To pages, the bitmap is lost, as it is in a browser
whose graphics device has failed: `isContextLost()` is true, drawing leaves no trace and every pixel reads as clear.
"""
