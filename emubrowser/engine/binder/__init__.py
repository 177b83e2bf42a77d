"""Turns annotated Python classes into Web IDL interfaces: JavaScript stubs that call Python trampolines."""
