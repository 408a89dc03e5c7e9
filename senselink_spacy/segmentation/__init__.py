"""Tokens and sentences of plain text. The languages supply the word lists."""
