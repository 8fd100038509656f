"""Aligners: which units of a document a summary was made from, and which phrases."""
