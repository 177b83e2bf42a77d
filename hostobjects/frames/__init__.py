"""Elements that show another document."""
