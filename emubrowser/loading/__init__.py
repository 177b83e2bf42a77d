"""Bytes in, a settled DOM out: navigation, script scheduling and the event loop."""
