"""What the command tells its caller."""

RENDERED = 0
FAILED = 1
WRONG_USAGE = 2
NOT_AS_ASKED = 3
"""Something was printed, but it is an HTTP error page or was cut short by a limit."""
# As a shell reports death by SIGINT and by SIGPIPE.
INTERRUPTED = 130
BROKEN_PIPE = 141
