"""What each insertion mode does with each token. Importing the package fills in the tables of `modes`.

https://html.spec.whatwg.org/multipage/parsing.html#tree-construction
"""

from hostobjects.parsing.rules import body, foreign, head, leaves, table, tail, template

__all__ = ["body", "foreign", "head", "leaves", "table", "tail", "template"]
