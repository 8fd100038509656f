"""ROUGE and Basic Elements: one implementation behind every profile."""
