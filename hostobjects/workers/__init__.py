"""Dedicated workers. Each has its own realm, but takes turns with the page on one thread."""
