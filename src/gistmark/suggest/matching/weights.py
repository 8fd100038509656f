"""Logistic weights fitted on REALSumm. `python -m benchmarks.matching` prints them."""

OVERLAP = (1.69, 0.94, 1.85, -0.61, -1.02, -1.49)
"""For `overlap.FEATURES`."""
COMBINED = (0.4, 0.23, 0.25)
"""For `matcher.combined_features`."""
