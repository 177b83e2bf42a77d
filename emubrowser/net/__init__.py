"""URL in, bytes out. Start at `client`; a request then travels through `session`, `http_fetch` and `connections`."""
