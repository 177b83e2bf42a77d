"""Selectors: parsed on tinycss2's tokens, compiled to closures. https://drafts.csswg.org/selectors-4/"""
