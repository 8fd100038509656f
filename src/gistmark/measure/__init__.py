"""Figures that judge a summary or describe a corpus."""
