"""HTML elements, one family a file. https://html.spec.whatwg.org/multipage/semantics.html"""
