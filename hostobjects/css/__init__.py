"""The CSS object model and the cascade. https://drafts.csswg.org/cssom/"""
