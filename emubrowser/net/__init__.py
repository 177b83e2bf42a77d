"""URL in, bytes out. Start at `client`; a request then travels through `session`, `exchange` and `connections`."""
