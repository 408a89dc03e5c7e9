"""Multi-word expressions: entries, their compiled database, and the matcher."""
