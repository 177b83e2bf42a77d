"""Bytes to text and back. https://encoding.spec.whatwg.org/"""
