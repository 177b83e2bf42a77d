"""URLs as scripts see them. https://url.spec.whatwg.org/#api"""
