"""XSLT 1.0, for scripts and for XML documents that name a stylesheet."""
