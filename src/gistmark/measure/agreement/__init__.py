"""Krippendorff's α, its interval and test, and Cohen's and Fleiss's κ."""
