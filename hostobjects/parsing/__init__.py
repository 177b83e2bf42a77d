"""Markup to nodes and back, for HTML and XML."""
