"""What pages ask the browser and its user for. There is no user, so whatever needs a permission is refused."""
