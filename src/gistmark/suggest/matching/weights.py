"""Logistic weights fitted on REALSumm. `python -m benchmarks.matching` prints them."""

OVERLAP = (1.70, 0.98, 1.79, -0.62, -0.59, -1.46)
"""For `overlap.FEATURES`."""
COMBINED = (0.6, 0.3, 0.3)
"""For `matcher.combined_features`."""
