"""https://streams.spec.whatwg.org/"""
