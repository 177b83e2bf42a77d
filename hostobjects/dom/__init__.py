"""The node tree. https://dom.spec.whatwg.org/"""
