"""Script elements, and what scripts write into the document."""
