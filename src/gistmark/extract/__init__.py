"""Choosing units: oracles and baselines."""
