"""https://html.spec.whatwg.org/multipage/custom-elements.html"""
