"""The exact coverage solver. It knows arrays, not text.

`gistmark.solve.search.solve` is the way in; importing it loads Numba.
"""
