"""What is particular to Czech."""
