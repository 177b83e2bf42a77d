"""The web platform, written by hand. It reaches the outside only through the Protocols in `host`."""
