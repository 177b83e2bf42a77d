export (
