"""Events and their dispatch. https://dom.spec.whatwg.org/#events"""
