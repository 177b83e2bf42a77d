"""The global object and what hangs from it."""
