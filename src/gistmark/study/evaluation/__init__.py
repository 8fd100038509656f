"""Scores every summary on every measure that the data allows, and reports the comparison."""
